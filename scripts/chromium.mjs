import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The Chromium on the PATH, if there is one. */
export const chromiumPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export async function launchChromium() {
  if (!chromiumPath) throw new Error(`None of ${NAMES.join(', ')} is on the PATH.`);
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: chromiumPath });
}
