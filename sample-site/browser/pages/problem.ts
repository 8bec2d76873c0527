import { button, h } from '../dom.js';
import type { Failure } from '../result.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { emptyState, failureAlert, pageHeading } from '../views/blocks.js';

export function notFoundPage(): Page {
  const title = text.failure.notFound;
  return {
    title,
    content: h('div', {}, pageHeading(title), emptyState(text.failure.notFoundNote)),
    tools: [],
  };
}

/** Stands in for a page whose data could not be loaded. */
export function problemPage(problem: Failure): Page {
  if (problem.code === 'EVENT_NOT_FOUND') return notFoundPage();
  const title = text.failure.title;
  const reload = button({}, text.failure.reload, () => location.reload());
  return { title, content: h('div', {}, pageHeading(title), failureAlert(problem), reload), tools: [] };
}
