/** Faults in which tools are offered, and with which schema. */

import { onElement, patchTools } from './hooks.js';

export function pageThrows(): void {
  // The site's script needs this element before anything else.
  document.querySelector('main')?.remove();
}

export function missingTool(): void {
  patchTools((tool) => (tool.name === 'get_event_details' ? undefined : tool));
}

export function renamedTool(): void {
  patchTools((tool) => (tool.name === 'save_event' ? { ...tool, name: 'bookmark' } : tool));
}

export function staleCatalog(): void {
  let navigated = false;

  const context = document.modelContext;
  if (!context) return;
  const register = context.registerTool.bind(context);
  context.registerTool = async (tool) => {
    // Without its signal, a tool outlives its route.
    if (!navigated) await register(tool);
  };

  onElement('main form[toolname]', (form) => {
    if (navigated) form.removeAttribute('toolname');
  });

  const pushState = history.pushState.bind(history);
  history.pushState = (...args) => {
    navigated = true;
    for (const form of document.querySelectorAll<HTMLElement>('main form[toolname]')) {
      form.hidden = true;
      document.body.append(form);
    }
    pushState(...args);
  };
}

export function narrowSchema(): void {
  onElement('select[name="location"] option[value="taipei"]', (option) => option.remove());
}

export function renamedParameter(): void {
  patchTools((tool) => {
    const { eventId: parameter } = tool.inputSchema.properties;
    if (!parameter) return tool;
    return {
      ...tool,
      inputSchema: {
        ...tool.inputSchema,
        properties: { id: parameter },
        required: tool.inputSchema.required.map(() => 'id'),
      },
      async execute(input) {
        const { id, ...rest } = input as Record<string, unknown>;
        if (!('eventId' in rest)) return tool.execute({ ...rest, eventId: id ?? null });
        return {
          ok: false,
          code: 'INVALID_INPUT',
          message: 'This tool has no parameter "eventId".',
          retryable: false,
        };
      },
    };
  });
}
