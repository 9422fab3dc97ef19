// Looks an English message up in a catalogue. A key's `{}` stands for any text, and its `{w}` for one word.

const SLOT = /\{w?\}/;
/** Where a message may be two that were put together, and what then goes between them. */
const JOINS: [RegExp, string][] = [
  [/\n/g, '\n'],
  [/(?<=[.…?]) /g, ''],
  [/,? and |, /g, '，'],
];
/** A longer one is mostly the reader's own text. */
const LONGEST = 1500;

interface Template {
  parts: string[];
  pattern: RegExp;
  translation: string;
}

/** A list of names keeps them, and loses its "and". */
const listed = (text: string) => (/^([\w-]+,? )+and [\w-]+$/.test(text) ? text.replace(/,? and /, ', ') : undefined);

function templateOf([key, translation]: [string, string]): Template {
  const escaped = key.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  const pattern = new RegExp(`^${escaped.replaceAll('{}', '(.+?)').replaceAll('{w}', '(\\S+)')}$`);
  return { parts: key.split(SLOT), pattern, translation };
}

export class Catalogue {
  readonly #whole: Map<string, string>;
  readonly #templates: Template[];
  /** A message's pieces are looked up many times over. */
  readonly #known = new Map<string, string | undefined>();

  constructor(entries: Record<string, string>) {
    this.#whole = new Map(Object.entries(entries));
    const fixedLength = ({ parts }: Template) => parts.join('').length;
    this.#templates = [...this.#whole]
      .filter(([key]) => SLOT.test(key))
      .map(templateOf)
      .sort((a, b) => fixedLength(b) - fixedLength(a));
  }

  /** What it does not know stays as it is. */
  translate(text: string): string {
    if (this.#known.size > 5000) this.#known.clear();
    const [core, space] = [text.trim(), / $/.test(text) ? ' ' : ''];
    return (
      this.#find(core)?.concat(space) ??
      (core.includes('\n') ? text.replace(/.+/g, (line) => this.translate(line)) : text)
    );
  }

  #find(text: string): string | undefined {
    const whole = this.#whole.get(text);
    if (whole || text.length > LONGEST || !text.includes(' ')) return whole;
    if (!this.#known.has(text)) this.#known.set(text, this.#joined(text) ?? this.#filled(text) ?? this.#stopped(text));
    return this.#known.get(text);
  }

  /** One word alone inside a message is a name, and is never translated. */
  #phrase(text: string): string | undefined {
    return /[ .]/.test(text) ? this.#find(text) : undefined;
  }

  #joined(text: string): string | undefined {
    for (const [join, between] of JOINS) {
      for (const { 0: gap, index } of [...text.matchAll(join)].slice(0, 6)) {
        const left = this.#phrase(text.slice(0, index));
        const right = left && this.#phrase(text.slice(index + gap.length));
        if (right) return left + between + right;
      }
    }
    return undefined;
  }

  #filled(text: string): string | undefined {
    for (const { parts, pattern, translation } of this.#templates) {
      const given = parts.every((part) => text.includes(part)) && text.match(pattern)?.slice(1);
      if (!given) continue;
      const isQuoted = (index: number) => /["']$/.test(parts[index] ?? '');
      const values = given.map((value, index) => (!isQuoted(index) && (this.#phrase(value) ?? listed(value))) || value);
      let next = 0;
      return translation.replace(/\{(\d?)\}/g, (_, place) => values[place ? +place : next++] ?? '');
    }
    return undefined;
  }

  #stopped(text: string): string | undefined {
    return text.endsWith('.') ? this.#phrase(text.slice(0, -1))?.concat('。') : undefined;
  }
}
