import type { Registration } from '../../shared/api.js';
import { listRegistrations } from '../api.js';
import { failure, type Failure, type Result } from '../result.js';
import { text } from '../text/index.js';
import type { Tool } from '../webmcp.js';
import { idSchema, readInput } from './input.js';

interface RegistrationsView {
  onRead: (registrations: Registration[]) => void;
  askToCancel: (registration: Registration) => void;
}

/** Reads the registrations and opens the dialog. The write belongs to the dialog's Confirm button alone. */
export function prepareCancellationTool(view: RegistrationsView): Tool {
  const words = text.tools.cancel;
  const inputSchema = idSchema('registrationId', words.registrationId, { required: false });
  return {
    name: 'prepare_registration_cancellation',
    description: words.description,
    inputSchema,
    annotations: { readOnlyHint: false, untrustedContentHint: true, consequentialHint: true },
    async execute(input) {
      const read = readInput(inputSchema, input);
      if (!read.ok) return read;
      const listed = await listRegistrations();
      if (!listed.ok) return listed;
      view.onRead(listed.registrations);

      const id = read.values['registrationId'];
      const chosen = id === undefined ? onlyActive(listed.registrations) : byId(listed.registrations, id);
      if (!chosen.ok) return chosen;

      const { registration } = chosen;
      view.askToCancel(registration);
      return {
        ok: true,
        code: 'CONFIRMATION_REQUIRED',
        registrationId: registration.id,
        title: registration.title,
        message: words.prepared,
      };
    },
  };
}

type Chosen =
  | Result<{ registration: Registration }>
  | (Failure & { choices: { registrationId: string; title: string }[] });

function onlyActive(registrations: Registration[]): Chosen {
  const active = registrations.filter(({ status }) => status === 'active');
  const [registration] = active;
  if (!registration) return failure('NO_REGISTRATION', text.tools.cancel.none);
  if (active.length === 1) return { ok: true, registration };
  return {
    ...failure('CHOICE_REQUIRED', text.tools.cancel.choose),
    choices: active.map(({ id, title }) => ({ registrationId: id, title })),
  };
}

function byId(registrations: Registration[], id: string): Chosen {
  const registration = registrations.find((candidate) => candidate.id === id);
  if (!registration) return failure('REGISTRATION_NOT_FOUND', text.tools.cancel.notFound);
  if (registration.status !== 'active')
    return failure('ALREADY_CANCELLED', text.tools.cancel.alreadyCancelled);
  return { ok: true, registration };
}
