import type { CallEvidence } from '../types.js';
import { nodesOf } from '../values.js';
import type { Node } from '../values.js';
import type { Lexicon } from '../words/lexicon.js';
import { amountIn, inCents, keepsCents } from './amounts.js';
import { addEntity, addFact, TIME } from './facts.js';
import type { Entity, Fact, FactIndex, Field, List } from './facts.js';
import { meaningOf } from './keys.js';
import { normalised } from '../memory.js';
import { numbersIn } from './prose.js';
import { NAMES } from '../words/keys.js';

const LONGEST_NAME = 120;
/** A string as short as "NT$1,200 per night" is a field's value; a longer one is prose. */
const LONGEST_VALUE = 24;
const TIMESTAMP = /^(?:\d{4}-\d\d-\d\d|\d\d:\d\d)[\d:.TZ+-]*$/;
const NUMERIC = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** What an object or an array hands down to the values in it. */
interface Container {
  entity: Entity;
  list?: List;
  /** The name that its fields share, as `prices` in `prices.economy`. */
  group?: string;
}

/** Adds a call's arguments and its result to the index. `isOneOfSeveral` if its tool was called again. */
export function addCall(
  index: FactIndex,
  call: CallEvidence,
  isOneOfSeveral: boolean,
  lexicon: Lexicon,
): void {
  const { eventId } = call;
  const root = addEntity(index);
  const fieldOf = ({ key, path, value, parent }: Node, entity: Entity): Field => ({
    key,
    terms: meaningOf(key, lexicon).terms,
    text: typeof value === 'string' ? normalised(value, lexicon) : String(value),
    isInList: Array.isArray(parent?.value),
    entity,
    call,
    source: { eventId, path, value },
  });
  for (const node of nodesOf(call.input, 'input')) {
    const { key, path, value } = node;
    if (typeof value !== 'object') index.inputs.push(fieldOf(node, root));
    // `get_price({ item })` needn't repeat the item for its result to be about it.
    if (typeof value === 'string' && value.length <= LONGEST_NAME)
      root.strings.push(normalised(value, lexicon));
    if (typeof value !== 'number') continue;
    addFact(index, meaningOf(key, lexicon), {
      value,
      origin: 'input',
      key,
      entity: root,
      call,
      source: { eventId, path, value },
    });
  }

  const asked = root.strings.filter((text) => !TIME.test(text) && !/^\d{1,3}$/.test(text));
  const entities = index.entities.length;
  const isInCents = keepsCents(call.output);
  const containers = new Map<Node | undefined, Container>();
  for (const node of nodesOf(call.output, 'result')) {
    const { value, path } = node;
    const outer = containers.get(node.parent) ?? { entity: root };
    const isEntity = outer.list !== undefined || isKeyedByName(node);
    const entity = isEntity ? addEntity(index, outer.entity) : outer.entity;
    outer.list?.members.push(entity);
    if (isEntity && !outer.list) {
      entity.strings.push(normalised(node.key, lexicon));
      entity.names.push(normalised(node.key, lexicon));
    }
    const key = outer.group ? `${outer.group} ${node.key}` : node.key;
    const source = { eventId, path, value };
    if (['string', 'number', 'boolean'].includes(typeof value)) {
      const field = fieldOf(node, entity);
      index.fields.push(field);
      entity.fields.push(field);
    }

    if (Array.isArray(value)) {
      const list = {
        terms: meaningOf(node.key, lexicon).terms,
        length: value.length,
        members: [],
        owner: entity,
        call,
        path,
      };
      index.lists.push(list);
      containers.set(node, { entity, list });
    } else if (typeof value === 'object' && value !== null) {
      // `prices.economy` needs both words, but `event.seats` is no more about events than `seats` is.
      const isGroup = !isEntity && Object.values(value).every((item) => typeof item !== 'string');
      containers.set(node, { entity, group: isGroup ? node.key : '' });
      const amount = amountIn(value);
      if (amount !== undefined)
        addFact(index, meaningOf(key, lexicon), {
          value: amount,
          origin: 'field',
          key,
          entity,
          call,
          source,
        });
    } else if (typeof value === 'number' || typeof value === 'string') {
      if (typeof value === 'string' && value.length <= LONGEST_NAME) {
        // A slot is known by its time, and by who or what fills it.
        const isFirst =
          entity !== root &&
          (entity.strings.length === 0 ||
            (entity.strings.every((text) => TIME.test(text)) &&
              /^[A-Z][a-z]|^[\u3400-\u9fff]/.test(value) &&
              !NAMES.none.test(node.key)));
        entity.strings.push(normalised(value, lexicon));
        if ((isFirst || meaningOf(node.key, lexicon).isNaming) && !/^\d{1,3}$/.test(value))
          entity.names.push(normalised(value, lexicon));
      }
      if (typeof value === 'number' || NUMERIC.test(value)) {
        addFact(index, isInCents ? inCents(meaningOf(key, lexicon), key) : meaningOf(key, lexicon), {
          value: Number(value),
          origin: 'field',
          key,
          entity,
          call,
          source,
        });
      } else addString(index, value, { key, entity, call, source }, lexicon);
    }
  }
  // Two forecasts are told apart only by the city that each was asked for.
  if (isOneOfSeveral && root.names.length === 0 && index.entities.length === entities)
    root.names.push(...asked);
}

function addString(
  index: FactIndex,
  text: string,
  place: Pick<Fact, 'key' | 'entity' | 'call' | 'source'>,
  lexicon: Lexicon,
): void {
  index.hasTimes ||= TIME.test(text);
  if (TIMESTAMP.test(text)) return;
  const numbers = text.includes('\n')
    ? [...new Set(text.split('\n'))].flatMap((line) => numbersIn(line, lexicon))
    : numbersIn(text, lexicon);
  for (const number of numbers) {
    const { value, size } = number;
    const field = meaningOf(place.key, lexicon);
    const isField =
      numbers.length === 1 && text.length <= LONGEST_VALUE && !field.isNaming && place.key !== '';
    const meaning = {
      terms: [...new Set([...(isField ? field.terms : []), ...number.terms])],
      dimension: number.dimension ?? (isField ? field.dimension : undefined),
      size,
      isLabel: number.isLabel || field.isNaming,
    };
    addFact(index, meaning, { ...place, value, origin: isField ? 'field' : 'prose' });
  }
}

/** In `{ "card_1": { "id": "card_1" } }` the key is no field's name, and the object is a record. */
function isKeyedByName({ key, value }: Node): boolean {
  if (key === '' || typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  return (
    /[\d.@/]|^[A-Z][a-z]+$|^[A-Z]{2,5}$| |[\u3400-\u9fff]/.test(key) || Object.values(value).includes(key)
  );
}
