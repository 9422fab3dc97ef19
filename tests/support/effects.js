import { readFileSync } from 'node:fs';

const built = (path) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));

/** The one list, in Rust, as the build wrote it out. */
export const EFFECTS = built('build/effects.json');

/** An effect's prose, technique and passes. */
export const about = (effect) => built(`dist/${effect}.json`);

/** Its modules, as the editor gets them. */
export const sourcesOf = (effect) => built(`dist/${effect}-sources.json`);

/** The crack's technique, with its red and green swapped. */
export const greenCrack = () => about('crack').shaderSource.replace('return light *', 'return light.grb *');
