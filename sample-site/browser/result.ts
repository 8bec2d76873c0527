import type { RefusalCode } from '../shared/api.js';

export type FailureCode = RefusalCode | 'CHOICE_REQUIRED' | 'NO_REGISTRATION';

/** Failures are returned, not thrown: an agent can read a code and a message, but not a stack trace. */
export interface Failure {
  ok: false;
  code: FailureCode;
  message: string;
  retryable: boolean;
}

export type Result<Value> = ({ ok: true } & Value) | Failure;

export function failure(code: FailureCode, message: string): Failure {
  return { ok: false, code, message, retryable: code === 'TEMPORARY_FAILURE' };
}
