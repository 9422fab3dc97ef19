// Finds a model's own file and those it refers to: among the reader's files, or beside its URL.

import { download, type Options } from '../download.ts';

const LARGEST = 256 * 2 ** 20;
const FORMATS = [/\.glb$/i, /\.gltf$/i, /\.obj$/i, /\.stl$/i];

/** One of the reader's files, or one in an archive. */
export interface Entry {
  path: string;
  size: number;
  read(): Promise<Blob>;
}

type Spend = (name: string, bytes: number) => void;

export interface ModelFiles {
  name: string;
  main: Blob;
  /** Rejects with the cause if the file cannot be had. */
  companion(path: string): Promise<Blob>;
  /** Whether a file is known to be absent, without asking the network. */
  lacks(path: string): boolean;
  notices: string[];
  /** What an archive's own files are counted against. */
  spend?: Spend;
}

const isOwn = ({ path }: Entry) => !/(^|[\\/])\._[^\\/]*$/.test(path);
export const isModel = (entry: Entry) => isOwn(entry) && FORMATS.some((format) => format.test(entry.path));
export const isArchive = (entry: Entry) => isOwn(entry) && /\.zip$/i.test(entry.path);

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Counts the bytes of a model's files against the limit, before they are read. */
function allowance(): Spend {
  let total = 0;
  return (name, bytes) => {
    total += bytes;
    if (total > LARGEST) throw new RangeError(`Cannot load ${name}: the model is over the limit of 256 MB.`);
  };
}

/** Paths as they compare on the most forgiving file system. */
const segments = (path: string) => path.normalize().toLowerCase().split(/[\\/]/);

export async function fromFiles(given: File[]): Promise<ModelFiles> {
  const entry = (file: File) => ({
    path: file.webkitRelativePath || file.name,
    size: file.size,
    read: async () => file,
  });
  return { ...(await amongEntries(given.map(entry))), spend: undefined };
}

/** These are only ever looked up among themselves, so no path in a model can lead elsewhere or cause a request. */
export async function amongEntries(given: Entry[], spend = allowance()): Promise<ModelFiles> {
  const files = given.filter(isOwn);
  const models = FORMATS.flatMap((format) => files.filter(({ path }) => format.test(path)));
  const main = models[0] ?? files.find(isArchive) ?? files.toSorted((a, b) => b.size - a.size)[0];
  if (!main) throw new Error('No file was given. Choose a GLB, glTF, OBJ or STL file, or a ZIP of one.');
  const name = main.path.split(/[\\/]/).pop() ?? '';
  const spent = new Set<Entry>();
  const read = (file: Entry) => {
    if (!spent.has(file)) spend(file.path, file.size);
    spent.add(file);
    return file.read();
  };

  const backwards = new Map(files.map((file) => [file, segments(file.path).reverse()]));
  const find = (reference: string) => {
    const folder = segments(main.path).slice(0, -1);
    // Of the files with the right name, the one whose folders agree furthest up.
    const scores = [reference, decoded(reference)].flatMap((path) => {
      const wanted = [...folder];
      for (const part of segments(path)) {
        if (part === '..') wanted.pop();
        else if (part !== '.') wanted.push(part);
      }
      wanted.reverse();
      const named = [...backwards].filter(([, own]) => own[0] === wanted[0]);
      return named.map(([file, own]) => ({
        file,
        depth: [...own, ''].findIndex((part, at) => !part || part !== wanted[at]),
      }));
    });
    return scores.sort((a, b) => b.depth - a.depth)[0]?.file ?? onlyOneLike(reference, files);
  };
  return {
    name,
    main: await read(main),
    spend,
    lacks: (path) => !find(path),
    notices: models.length > 1 ? [`Of the ${models.length} models given, ${name} is shown.`] : [],
    async companion(path) {
      const file = find(path);
      if (!file) throw new Error(`${decoded(path)} is not among the files given.`);
      return read(file);
    },
  };
}

/** A name that was not in UTF-8 cannot be compared, but there may be only one file of its type. */
function onlyOneLike(reference: string, files: Entry[]): Entry | undefined {
  const typeOf = (path: string) => path.toLowerCase().split('.').pop();
  const alike = files.filter(({ path }) => typeOf(path) === typeOf(reference));
  return alike.length === 1 && `${reference}${alike[0]?.path}`.includes('\uFFFD') ? alike[0] : undefined;
}

export async function fromUrl(
  address: string,
  options: Options,
  progress: (share: number) => void,
): Promise<ModelFiles> {
  let url: URL;
  try {
    url = new URL(address, document.baseURI);
  } catch {
    throw new Error(`Cannot fetch "${address}": it is not a URL.`);
  }
  const spend = allowance();
  const fetchFile = (file: URL) => {
    let spent = 0;
    // A stated length is spent at once, and anything past it as it comes.
    const onBytes = (received: number, expected: number) => {
      const due = Math.max(received, expected, spent);
      spend(file.href, due - spent);
      spent = due;
      if (expected) progress(Math.min(received / expected, 1));
    };
    const read = async (response: Response) => new Blob([await response.arrayBuffer()]);
    return download(file, read, { ...options, onBytes });
  };
  return {
    name: url.protocol === 'data:' ? 'the model' : decoded(url.pathname.split('/').pop() ?? ''),
    main: await fetchFile(url),
    lacks: () => false,
    notices: [],
    async companion(path) {
      const file = new URL(path.replaceAll('\\', '/').replaceAll('#', '%23'), url);
      // The page's author named the model, and with it only what lies on the same site.
      if (file.origin !== url.origin)
        throw new Error(`${path} is on another site than the model, so it is not fetched.`);
      return fetchFile(file);
    },
  };
}
