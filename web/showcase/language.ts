// The showcase's language: the one in the address, or the one that the reader last chose, or else the browser's.

import { type Modules, titles } from '#build/files';
import { Language } from '../language/language.ts';
import { attempt, byId, embed } from './page.ts';

const KEY = 'vitrine-language';
const page = document.documentElement;
const language = new Language(page);
let tries = 0;

function remembered(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function linkLesson(): void {
  if (titles.has(embed.effect ?? ''))
    byId<HTMLAnchorElement>('how').href = `docs/effects/${embed.effect}${page.lang === 'en' ? '' : '.zh'}.html`;
}

async function show(wanted: string): Promise<void> {
  const isChinese = /^zh\b/i.test(wanted.replace('_', '-'));
  page.lang = isChinese ? 'zh-Hans' : 'en';
  Object.assign(
    byId('language'),
    isChinese ? { textContent: 'English', lang: 'en' } : { textContent: '中文', lang: 'zh-Hans' },
  );
  linkLesson();
  const chinese: Modules['chinese'] | undefined = isChinese
    ? await import(`${new URL(`chinese.js${tries ? `#${tries}` : ''}`, import.meta.url)}`).catch(() => {
        // A browser never tries a failed import's address again.
        tries++;
        throw new Error('中文没能加载，请检查网络后再试。');
      })
    : undefined;
  language.use(page.lang === 'en' ? undefined : chinese);
}

export function connectLanguage(): void {
  const spoken = navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag));
  attempt(() => show(new URLSearchParams(location.search).get('lang') ?? remembered() ?? spoken ?? 'en'));
  byId('language').onclick = () => {
    const next = page.lang === 'en' ? 'zh' : 'en';
    try {
      localStorage.setItem(KEY, next);
    } catch {}
    attempt(() => show(next));
  };
}
