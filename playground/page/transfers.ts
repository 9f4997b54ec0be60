// Files into and out of the page.
import { byId, create } from './dom.js';

/** For each file that is chosen, or dropped anywhere on the page. */
export function onFiles(open: (file: File) => Promise<void>): void {
  const chooser = byId('file', HTMLInputElement);
  const veil = byId('drop', HTMLElement);
  const openAll = async (files: readonly File[]): Promise<void> => {
    for (const file of files) await open(file);
  };
  byId('open', HTMLButtonElement).addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => {
    void openAll([...(chooser.files ?? [])]);
    chooser.value = '';
  });

  const onDrag = (type: 'dragover' | 'dragleave' | 'drop'): void =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      veil.hidden = type === 'drop' || (type === 'dragleave' && event.relatedTarget === null);
      if (type === 'drop') void openAll([...event.dataTransfer.files]);
    });
  onDrag('dragover');
  onDrag('dragleave');
  onDrag('drop');
}

export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  create('a', { href, download: name }).click();
  // Safari reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function fetchOk(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    const hint = location.protocol === 'file:' ? 'the page needs a web server' : 'is the server still running?';
    throw new Error(`cannot fetch ${url}; ${hint}`, { cause });
  });
  if (!response.ok) throw new Error(`cannot fetch ${url}: status ${response.status}`);
  return response;
}

export async function fetchBlob(url: string, signal: AbortSignal, onProgress: (bytes: number) => void): Promise<Blob> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      onProgress(bytes);
      stream.enqueue(chunk);
    },
  });
  return new Response((await fetchOk(url, signal)).body?.pipeThrough(counter)).blob();
}
