export type UserErrorCode = 'usage' | 'suite' | 'input' | 'store';

/** A mistake in what the user gave. The command line prints it without a stack trace and exits with 2. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(
    readonly code: UserErrorCode,
    message: string,
    /** What to do about it. */
    readonly next?: string,
  ) {
    super(message);
  }
}

/** An attempt failed for a cause that is neither the agent nor the site's logic, such as a crashed browser. */
export class EnvironmentError extends Error {
  override readonly name = 'EnvironmentError';

  constructor(
    /** A stable name for the cause. The finding's check is `environment.<code>`. */
    readonly code: string,
    message: string,
    readonly next: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** The first line of a message: Playwright and V8 put call logs and stacks on the others. */
export function firstLineOf(error: unknown): string {
  return messageOf(error).split('\n', 1)[0] ?? '';
}

/** The `code` of a Node.js system error. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const WRITE_PROBLEMS: [codes: string[], cause: string, fix: string][] = [
  [['ENOSPC', 'EDQUOT', 'EFBIG'], 'there is no room left there', 'Make room there'],
  [['EROFS', 'EACCES', 'EPERM'], 'that place is read-only', 'Make it writable'],
];

/** Why a write failed and what to do, if the cause is the machine and not the path that the user gave. */
export function writeProblemOf(error: unknown): { cause: string; fix: string } | undefined {
  const [, cause, fix] = WRITE_PROBLEMS.find(([codes]) => codes.includes(codeOf(error) ?? '')) ?? [];
  return cause && fix ? { cause: `${cause} (${codeOf(error)})`, fix } : undefined;
}

/** The error for a file that could not be written. */
export function writeError(file: string, error: unknown): Error {
  const problem = writeProblemOf(error);
  return problem
    ? new EnvironmentError(
        'store',
        `${file} can't be written: ${problem.cause}.`,
        `${problem.fix}, or choose another place.`,
      )
    : new UserError('usage', `${file} can't be written: ${firstLineOf(error)}`);
}
