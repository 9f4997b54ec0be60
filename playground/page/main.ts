import { messageOf } from '../../src/core/errors.js';
import type { DownloadFormat } from '../protocol.js';
import { byId, say } from './dom.js';
import { Playground, warn } from './playground.js';
import { onFiles } from './transfers.js';

const TOAST_MILLISECONDS = 3000;

const playground = new Playground();
const report = (error: unknown): void => warn(messageOf(error));
let toastTimer: number | undefined;

async function copyLink(): Promise<void> {
  const { link } = playground;
  const toast = byId('toast', HTMLElement);
  try {
    await navigator.clipboard.writeText(link);
    say(toast, 'Link copied. It carries the text.');
  } catch {
    // There is no clipboard without HTTPS, or without the user's leave.
    history.replaceState(null, '', link);
    say(toast, 'Copy the link from the address bar.');
  }
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say(toast), TOAST_MILLISECONDS);
}

byId('copy-link', HTMLButtonElement).addEventListener('click', () => copyLink().catch(report));
for (const button of document.querySelectorAll<HTMLButtonElement>('#downloads button')) {
  button.addEventListener('click', () => playground.download(button.value as DownloadFormat).catch(report));
}
addEventListener('hashchange', () => playground.follow(location.hash).catch(report));
onFiles((file) => playground.open(file));
playground.start().catch(report);
