// Finds a model's own file and those it refers to: among the reader's files, or beside its URL.

import { download, type Options } from '../download.ts';

const LARGEST = 256 * 2 ** 20;
const FORMATS = [/\.glb$/i, /\.gltf$/i, /\.obj$/i, /\.stl$/i];

export interface ModelFiles {
  name: string;
  main: Blob;
  /** Rejects with the cause if the file cannot be had. */
  companion(path: string): Promise<Blob>;
  /** Whether a file is known to be absent, without asking the network. */
  lacks(path: string): boolean;
  notices: string[];
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Counts the bytes of a model's files against the limit, before they are read. */
function allowance(): (name: string, bytes: number) => void {
  let total = 0;
  return (name, bytes) => {
    total += bytes;
    if (total > LARGEST) throw new RangeError(`Cannot load ${name}: the model is over the limit of 256 MB.`);
  };
}

/** Paths as they compare on the most forgiving file system. */
const segments = (path: string) => path.normalize().toLowerCase().split(/[\\/]/);

/** These are only ever looked up among themselves, so a dropped file cannot cause a request. */
export function fromFiles(given: File[]): ModelFiles {
  const files = given.filter(({ name }) => !name.startsWith('._'));
  const models = FORMATS.flatMap((format) => files.filter(({ name }) => format.test(name)));
  const main = models[0] ?? files.toSorted((a, b) => b.size - a.size)[0];
  if (!main) throw new Error('No file was given. Choose a GLB, glTF, OBJ or STL file.');
  const spend = allowance();
  spend(main.name, main.size);

  const pathOf = (file: File) => segments(file.webkitRelativePath || file.name);
  const find = (reference: string) => {
    const folder = pathOf(main).slice(0, -1);
    // Of the files with the right name, the one whose folders agree furthest up.
    const scores = [reference, decoded(reference)].flatMap((path) => {
      const wanted = [...folder];
      for (const part of segments(path)) {
        if (part === '..') wanted.pop();
        else if (part !== '.') wanted.push(part);
      }
      wanted.reverse();
      return files.map((file) => ({
        file,
        depth: [...pathOf(file).toReversed(), undefined].findIndex((part, at) => !part || part !== wanted[at]),
      }));
    });
    return scores.filter(({ depth }) => depth > 0).sort((a, b) => b.depth - a.depth)[0]?.file;
  };
  return {
    name: main.name.split('/').pop() ?? '',
    main,
    lacks: (path) => !find(path),
    notices: models.length > 1 ? [`Of the ${models.length} models given, ${main.name} is shown.`] : [],
    async companion(path) {
      const file = find(path);
      if (!file) throw new Error(`${decoded(path)} is not among the files given.`);
      spend(file.name, file.size);
      return file;
    },
  };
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
