import { UserError } from '../../base/errors.js';
import { isList, isObject, parseJson } from '../../base/json.js';
import { readText } from '../../base/read-text.js';
import type { SessionOptions } from '../../browser/session.js';
import type { Site } from '../../suite/schema/suite.js';

type StorageState = Exclude<SessionOptions['state'], string>;

/** The login that the user's session starts with. No message quotes the file, which holds secrets. */
export function storageStateOf(site: Site | undefined): StorageState {
  if (site?.storageState === undefined) return undefined;
  const state = parseJson(readText(site.storageState));
  const { cookies, origins } = isObject(state) ? state : {};
  if ((cookies ?? origins) !== undefined && [cookies, origins].every((list) => isList(list ?? [])))
    return { cookies: cookies ?? [], origins: origins ?? [] } as StorageState;
  throw new UserError(
    'input',
    `${site.storageState}: this is no storage state, which is JSON with \`cookies\` and \`origins\`.`,
    'Make one with `npx playwright codegen --save-storage=FILE URL`.',
  );
}
