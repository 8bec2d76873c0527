/** One line of `doctor`'s output. Only a `problem` keeps a run from working. */
export interface Diagnosis {
  subject: string;
  state: 'fine' | 'note' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export function fine(subject: string, message: string): Diagnosis {
  return { subject, state: 'fine', message };
}

export function advise(state: Diagnosis['state'], subject: string, message: string, fix: string): Diagnosis {
  return { subject, state, message, fix };
}
