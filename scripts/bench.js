await import('./build.js');
await import('../tests/bench/index.js');
