import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Scroll } from './parts.js';

export function Command({ command }: { command: string }): VNode {
  const [label, setLabel] = useState('Copy');
  const copy = (): void =>
    void Promise.resolve()
      .then(() => navigator.clipboard.writeText(command))
      .then(
        () => setLabel('Copied'),
        () => setLabel('Select it to copy'),
      );
  return (
    <div class="command">
      <Scroll label="Command">
        <pre>{command}</pre>
      </Scroll>
      <button type="button" onClick={copy} aria-live="polite">
        {label}
      </button>
    </div>
  );
}
