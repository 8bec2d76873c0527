import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { imageOf, type OpenDetail } from '../data.js';
import { Card, Scroll } from '../parts.js';

export function Screenshots({ detail: { screenshots = {}, record } }: { detail: OpenDetail }): VNode | null {
  const files = Object.entries(screenshots);
  if (files.length === 0) return null;
  const captionOf = (file: string): string => {
    const step = record.steps.find(({ screenshot }) => screenshot === file);
    return `The page after ${step?.user === undefined ? (step?.action ?? file) : `“${step.user}”`}`;
  };
  return (
    <Card title="Screenshots">
      {files.map(([file, id]) => (
        <Screenshot file={file} source={imageOf(id)} caption={captionOf(file)} />
      ))}
    </Card>
  );
}

/** Pressing it shows it at its full size. */
function Screenshot({ file, source, caption }: Record<'file' | 'source' | 'caption', string>): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <figure>
      <button type="button" class="enlarge" title="Enlarge" onClick={() => dialog.current?.showModal()}>
        <img src={source} alt={`Screenshot ${file}`} />
      </button>
      <dialog ref={dialog} aria-label={caption}>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        <Scroll label="Screenshot at full size">
          <img src={source} alt={caption} />
        </Scroll>
      </dialog>
      <figcaption class="quiet">{caption}</figcaption>
    </figure>
  );
}
