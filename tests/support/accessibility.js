import assert from 'node:assert/strict';
import axe from 'axe-core';

export async function assertAccessible(page, selector = 'html') {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((selector) => window.axe.run(selector), selector);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
