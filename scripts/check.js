// Checks that are too slow, or need too much, for every CI run: tests/checks/<name>.test.js.

import { run } from './lib/run.js';

await import('./build.js');
run(process.execPath, [
  '--test',
  '--test-force-exit',
  '--test-reporter=spec',
  `tests/checks/${process.argv[2]}.test.js`,
]);
