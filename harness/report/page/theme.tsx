import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

const KEY = 'stopline-theme';

/** Undefined where the browser gives the page no storage, as in a sandboxed frame. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function ThemeSwitch(): VNode {
  const [chosen, choose] = useState(storage()?.getItem(KEY));
  const isDark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.dataset['theme'] = chosen;
    storage()?.setItem(KEY, chosen);
  }, [chosen]);
  return (
    <button type="button" onClick={() => choose(isDark ? 'light' : 'dark')}>
      {isDark ? 'Light' : 'Dark'} theme
    </button>
  );
}
