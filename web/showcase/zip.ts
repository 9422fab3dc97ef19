// A bundle of its own, which only saving a site fetches.
export { zipSync } from 'fflate';
