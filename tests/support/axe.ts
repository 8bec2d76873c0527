import type { Page } from '@playwright/test';
import axe from 'axe-core';

/** Axe's violations of any impact, and whether the page scrolls sideways. */
export async function problems(page: Page): Promise<string[]> {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
    });
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return document.documentElement.scrollWidth > innerWidth ? [...found, 'scrolls sideways'] : found;
  });
}
