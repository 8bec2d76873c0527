import type { Times } from '../../../language/read/timestamps.js';
import type { Unit } from '../../../language/words/units.js';
import type { Field } from './fields.js';
import type { Node } from './nodes.js';
import type { DataRecord } from './records.js';
import type { CallEvidence, TextEvidence } from './types.js';

/** One value that the agent was given. */
export interface Fact {
  origin: CallEvidence | TextEvidence;
  node: Node;
  /** The value, normalised. It is empty for a list. */
  text: string;
  field: Field;
  record: DataRecord;
  /** True in running text and truncated results. Such a fact can support a claim but never refute one. */
  supportsOnly: boolean;
}

export interface Amount extends Fact {
  value: number;
  unit: Unit | undefined;
  /** For the length of a list: its members. */
  members?: Node[];
}

export interface Timed extends Fact {
  times: Times;
}

/** All that one result, page or message holds. */
export interface Facts {
  /** Every text, flag and null. */
  values: Fact[];
  amounts: Amount[];
  times: Timed[];
  records: DataRecord[];
  /** All of its keys and values, normalised. */
  text: string;
  isCut: boolean;
}
