// npm run bench -- [sections] [effects]. With none named, it runs them all.

import { cpus } from 'node:os';
import { actions } from './actions.js';
import { exporting } from './exporting.js';
import { importing } from './importing.js';
import { recording } from './recording.js';
import { counts, download, frames, lessons, start } from './rendering.js';
import { COMPARED, openSite } from './site.js';

const SECTIONS = { frames, start, lessons, download, counts, actions, recording, export: exporting, import: importing };

const words = process.argv.slice(2);
const unknown = words.find((word) => !(word in SECTIONS) && !COMPARED.includes(word));
if (unknown)
  throw new Error(`Unknown word "${unknown}". Use any of: ${[...Object.keys(SECTIONS), ...COMPARED].join(', ')}.`);
const chosen = (names) =>
  names.some((name) => words.includes(name)) ? names.filter((name) => words.includes(name)) : names;

console.log(`Software rendering (SwiftShader) on ${cpus().length} cores of ${cpus()[0].model}. Figures are medians.`);
const site = await openSite();
try {
  for (const section of chosen(Object.keys(SECTIONS))) await SECTIONS[section](site, chosen(COMPARED));
} finally {
  site.close();
}
