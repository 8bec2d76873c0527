import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { data } from './data.js';
import { Overview } from './overview.js';
import { RecordView } from './record/record-view.js';
import { addressOf, useRoute } from './route.js';

type Theme = 'light' | 'dark';

function ThemeSwitch(): VNode {
  const [theme, setTheme] = useState<Theme>(
    matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
  );
  const other = theme === 'dark' ? 'light' : 'dark';
  const change = (): void => {
    document.documentElement.dataset['theme'] = other;
    setTheme(other);
  };
  return (
    <button type="button" onClick={change}>
      {other === 'dark' ? 'Dark' : 'Light'} theme
    </button>
  );
}

function Report(): VNode {
  const route = useRoute();
  const { record } = route;
  const release = data.releases.find((each) => each.release === route.release) ?? data.releases.at(-1);
  const index = data.attempts.findIndex(({ id }) => id === record);
  useEffect(() => {
    if (record !== undefined) scrollTo(0, 0);
  }, [record]);
  return (
    <>
      <header class="bar">
        <a class="brand" href={addressOf({})}>
          Stopline
        </a>
        <ThemeSwitch />
      </header>
      <main>
        {index >= 0 ? (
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
