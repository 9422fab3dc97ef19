// npm runs this to pack the package or to install it from git. A plain install in the checkout needs no build.

import { resolve } from 'node:path';
import { ROOT } from './lib/run.js';

const isInCheckout = resolve(process.env.INIT_CWD ?? '.') === resolve(ROOT);
if (!isInCheckout || !['ci', 'install'].includes(process.env.npm_command)) await import('./build.js');
