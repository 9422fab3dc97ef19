/** The path by which an effect's other files import its technique. */
export const TECHNIQUE = 'package::technique';
