export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const figure = (value) => (value >= 99.5 ? Math.round(value).toLocaleString('en') : value.toPrecision(2));

/** A figure with its ratio to the baseline's. */
export const beside = (value, baseline) => `${figure(value)} (${(value / baseline).toFixed(2)}x)`;

/** Prints a Markdown table. */
export function table(title, header, rows) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => `${row[column]}`.length)));
  const line = (row) => `| ${row.map((cell, column) => `${cell}`.padEnd(widths[column])).join(' | ')} |`;
  console.log(`\n${title}\n\n${[header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')}`);
}
