// Real input, from the browser's own side. A path of one point is a click or a tap.

export async function mouseDrag(page, [start, ...rest], pause = 0) {
  await page.mouse.move(...start);
  await page.mouse.down();
  for (const point of rest) {
    await page.mouse.move(...point, { steps: 2 });
    await page.waitForTimeout(pause);
  }
  await page.mouse.up();
}

/** Each point is x and y for one finger, or for two in a row. */
export async function touchDrag(page, path, pause = 0) {
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of path.entries()) {
    const touchPoints = [0, 1].slice(0, point.length / 2).map((id) => ({ id, x: point[id * 2], y: point[id * 2 + 1] }));
    await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints });
    await page.waitForTimeout(pause);
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.waitForTimeout(50);
}
