import { execa } from 'execa';
import { chromium, type Browser } from 'playwright-core';

/** Launches the `chromium` executable on PATH in headless mode. The caller must close it. */
export async function launchBrowser(): Promise<Browser> {
  const { stdout: executablePath } = await execa('which', ['chromium']);
  return chromium.launch({ executablePath });
}
