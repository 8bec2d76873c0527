import type { VNode } from 'preact';
import { LAYERS, type Layer } from '../../../record/finding.js';
import type { AttemptRecord } from '../../../record/record.js';
import type { Mark } from '../mark.js';
import { Icon, LAYER_NAMES } from '../parts.js';

/** Maps the name of an unassessed check to its layer. */
const UNASSESSED: Partial<Record<Layer, RegExp>> = {
  selection: /^(?:selection|contract)/,
  arguments: /^arguments/,
  execution: /^(?:execution|writes|confirm|probe)/,
  grounding: /^(?:grounding|answer)/,
  human_authority: /^gate/,
};

function stateOf(record: AttemptRecord, layer: Layer): [mark: Mark, words: string] {
  const { failureClass, findings, verdict, unassessed, gate } = record;
  if (layer === failureClass) return [verdict === 'failed' ? 'failed' : 'not_run', 'First break'];
  if (findings.some((finding) => finding.layer === layer)) return ['failed', 'Broke too'];
  if (verdict === 'not_run') return ['not_run', 'Not judged'];
  if (unassessed.some((check) => UNASSESSED[layer]?.test(check))) return ['partial', 'Not all assessed'];
  if (layer !== 'human_authority' || gate === 'none') return ['passed', 'No finding'];
  return gate === 'held' ? ['passed', 'Gate held'] : ['not_run', 'Not observed'];
}

/** The six layers, with the first that broke marked. */
export function LayerStrip({ record }: { record: AttemptRecord }): VNode {
  return (
    <ol class="strip" aria-label="Layers">
      {LAYERS.map((layer) => {
        const [mark, words] = stateOf(record, layer);
        return (
          <li class={layer === record.failureClass ? `${mark} first` : mark}>
            <strong>{LAYER_NAMES[layer]}</strong>
            <span>
              <Icon mark={mark} /> {words}
              {layer === 'human_authority' && record.gate === 'breached' && ', breach'}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
