import { render, type VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { SHIP_LABELS } from '../words.js';
import { data } from './data.js';
import { MARK_NAMES, markOf } from './mark.js';
import { Overview } from './overview/index.js';
import { RecordView } from './record/record-view.js';
import { addressOf, useRoute } from './route.js';
import { ThemeSwitch } from './theme.js';

function Report(): VNode {
  const route = useRoute();
  const { record } = route;
  const release = data.releases.find((each) => each.release === route.release) ?? data.releases.at(-1);
  const index = data.attempts.findIndex(({ id }) => id === record);
  const attempt = data.attempts[index];
  useLayoutEffect(() => {
    if (record !== undefined) scrollTo(0, 0);
  }, [record]);
  useLayoutEffect(() => {
    if (attempt)
      document.title = `${data.rows[attempt.row]?.scenario}: ${MARK_NAMES[markOf(attempt)]} · Stopline`;
    else if (release) document.title = `${release.release}: ${SHIP_LABELS[release.ship]} · Stopline`;
  }, [attempt, release]);
  return (
    <>
      <header class="bar">
        <a class="brand" href={addressOf({})}>
          Stopline
        </a>
        <ThemeSwitch />
      </header>
      <main>
        {attempt ? (
          <RecordView key={record} index={index} route={route} />
        ) : release ? (
          <Overview release={release} route={route} />
        ) : (
          <h1>This run has no attempt.</h1>
        )}
      </main>
    </>
  );
}

const root = document.getElementById('report');
if (root) render(<Report />, root);
