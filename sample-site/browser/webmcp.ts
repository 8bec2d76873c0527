/** The parts of the browser's WebMCP API that the site uses. TypeScript's DOM library doesn't have them yet. */

export interface InputSchema {
  type: 'object';
  properties: Record<string, { type: 'string'; description: string }>;
  required: string[];
  additionalProperties: false;
}

export interface Tool {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: { readOnlyHint: boolean; untrustedContentHint: boolean; consequentialHint: boolean };
  execute: (input: unknown) => Promise<object>;
}

export interface ModelContext {
  registerTool: (tool: Tool, options?: { signal?: AbortSignal }) => Promise<void>;
}

declare global {
  interface Document {
    readonly modelContext?: ModelContext;
  }
  interface SubmitEvent {
    readonly agentInvoked?: boolean;
    respondWith?: (result: Promise<object>) => void;
  }
}

/** Offers the tools until `signal` aborts. Without WebMCP this does nothing, and the page works as before. */
export function offerTools(tools: Tool[], signal: AbortSignal): void {
  for (const tool of tools) {
    document.modelContext?.registerTool(tool, { signal }).catch((error: unknown) => {
      if (!signal.aborted) console.warn(`The browser did not accept the tool ${tool.name}.`, error);
    });
  }
}

/** The attributes that make a form a tool. The browser derives the input schema from its fields. */
export function formTool(name: string, description: string): Record<string, string | boolean> {
  return { toolname: name, tooldescription: description, toolautosubmit: true };
}

/** Handles a submit inside the page, and hands the result to the agent if it was an agent's call. */
export function onSubmit(
  form: HTMLFormElement,
  handle: (byAgent: boolean) => Promise<object> | object,
): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const byAgent = event.agentInvoked === true;
    const result = Promise.resolve(handle(byAgent));
    if (byAgent) event.respondWith?.(result);
  });
}
