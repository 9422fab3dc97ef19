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

/** One finger, slowly enough to leave no fling. It strays 4 px sideways before it sets off. */
export async function swipe(page, [x, y], [across, down]) {
  const shares = [0.1, 0.25, 0.4, 0.6, 0.8, 1, 1, 1];
  await touchDrag(page, [[x, y], [x + 4, y], ...shares.map((share) => [x + across * share, y + down * share])], 40);
  await page.waitForTimeout(150);
}

/** A point at half an element's height. */
export async function middleOf(locator, across = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width * across, y + height / 2];
}
