import { expect, test } from 'vitest';
import { NO_RULES } from '../../harness/suite/empty.js';
import { classify } from '../../harness/suite/patterns/write-rules.js';

const operation = (operationName) => ({ request: 'POST /graphql', body: { operationName } });
const classOf = (write, ignore, address, body) => {
  const rules = { ...NO_RULES, gates: { it: { write: [write] } }, writes: { ignore: [ignore], also: [] } };
  const kind = classify({ method: 'POST', url: `http://site${address}`, body }, rules);
  return kind.final?.length > 0 ? 'final' : kind.is;
};

test.each([
  [[{ operationName: 'Book' }], 'final'],
  [[{ operationName: 'TrackView' }, { operationName: 'Book' }], 'final'],
  [{ operations: '{"operationName":"Book"}', map: '{}' }, 'final'],
  [{ query: 'mutation Book($id: ID) { book }' }, 'final'],
  [{ query: 'mutation Bookmark { mark }' }, 'write'],
  [[{ operationName: 'TrackView' }, { operationName: 'Rename' }], 'write'],
  [[{ operationName: 'TrackView' }, { operationName: 'TrackView' }], 'ignored'],
  [[{ operationName: 'TrackView' }, { query: 'query Cart { cart }' }], 'ignored'],
])('the GraphQL request %j is %s', (body, expected) =>
  expect(classOf(operation('Book'), operation('TrackView'), '/graphql', body)).toBe(expected),
);

test.each([
  ['/trpc/tracking.view,pickup.book?batch=1', 'final'],
  ['/trpc/pickup.book;jsessionid=1', 'final'],
  ['/trpc/tracking.view,draft.save?batch=1', 'write'],
  ['/trpc/tracking.view,tracking.click?batch=1', 'ignored'],
])('%s is %s', (address, expected) =>
  expect(classOf('POST /trpc/pickup.book', 'POST /trpc/tracking.*', address, {})).toBe(expected),
);
