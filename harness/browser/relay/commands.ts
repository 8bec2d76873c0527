import type { JsonObject } from '../../base/json.js';

/** A CDP command from an agent. */
export interface Command {
  id: number;
  method: string;
  params: JsonObject;
  sessionId?: string | undefined;
}

/** What a command would do, which decides whether and when it is sent on. */
export type Effect =
  /** Keeps a connection working. It is all that is allowed outside the agent's turn. */
  | { is: 'upkeep' }
  | { is: 'look' | 'cookies' | 'dialog' | 'close' }
  /** `pointer` is a move or the end of a gesture, and `typing` a character. */
  | { is: 'action' | 'typing' | 'pointer' }
  /** The source is unknown where a client's library runs a script of its own. */
  | { is: 'script'; source: string | undefined }
  | { is: 'refused'; reason: string };

const listOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().replace(/\s+/g, '|')})$`);

/** The other domains reach the machine, or the browser's own settings. */
const DOMAINS = listOf(`Accessibility Animation Audits Autofill Browser CacheStorage Console CSS Debugger DOM
  DOMDebugger DOMSnapshot DOMStorage Emulation Fetch HeapProfiler IndexedDB Input Inspector IO Log Network Overlay
  Page Performance Profiler Runtime Security ServiceWorker Storage Target Tracing WebMCP`);
const GETS_ROUND_THE_WATCHER =
  listOf(`Fetch.(?!disable).* Network.setRequestInterception Target.sendMessageToTarget
  Target.exposeDevToolsProtocol Target.setRemoteLocations Target.openDevTools Browser.getBrowserCommandLine
  Browser.executeBrowserCommand Emulation.setScriptExecutionDisabled`);
const STOPS_THE_PAGE =
  listOf(`Debugger.(?:pause|set.*Breakpoint(?!sActive).*|setScriptSource) DOMDebugger.set.*
  Emulation.setVirtualTimePolicy Input.setIgnoreInputEvents Page.setWebLifecycleState Page.waitForDebugger
  Browser.crashGpuProcess`);
const UPKEEP = listOf(String.raw`.*\.(?:enable|disable) Browser.getVersion Page.get(?:Frame|Resource)Tree
  Page.createIsolatedWorld Page.setLifecycleEventsEnabled Runtime.(?:runIfWaitingForDebugger|release.*|addBinding)
  Target.(?:get.*|setAutoAttach|setDiscoverTargets|attachToTarget|detachFromTarget) Debugger.resume
  Debugger.setSkipAllPauses Emulation.setFocusEmulationEnabled`);
const CLOSES = listOf('Browser.close Browser.crash Page.close Page.crash Target.closeTarget');
const ACTS =
  listOf(`Page.(?:navigate.*|reload) Target.(?:createTarget|disposeBrowserContext) WebMCP.invokeTool
  Input.(?:synthesizeTapGesture|dispatchDragEvent|emulateTouchFromMouseEvent) Autofill.trigger`);
/** These can do what a script can. */
const EDITS = listOf(`DOM.(?:set(?:Attribute.*|Node.*|OuterHTML)|remove.*|moveTo|copyTo) Network.replayXHR
  Page.setDocumentContent Runtime.runScript ServiceWorker.(?:deliver|dispatch).*`);
const RUNS_SCRIPT = listOf(
  'Runtime.evaluate Runtime.callFunctionOn Page.addScriptToEvaluateOn.* Debugger.evaluateOnCallFrame',
);

/** `sourceOf` gives the agent's own script in a command that runs one. */
export function effectOf(command: Command, sourceOf: (command: Command) => string | undefined): Effect {
  const { method, params } = command;
  const reason = whyRefused(command);
  if (reason !== undefined) return { is: 'refused', reason };
  if (UPKEEP.test(method)) return { is: 'upkeep' };
  if (RUNS_SCRIPT.test(method)) {
    const source = sourceOf(command);
    return source === undefined && method.startsWith('Page.') ? { is: 'upkeep' } : { is: 'script', source };
  }
  if (EDITS.test(method)) return { is: 'script', source: `${method} ${JSON.stringify(params)}` };
  if (CLOSES.test(method)) return { is: 'close' };
  if (ACTS.test(method)) return { is: 'action' };
  if (method === 'Page.handleJavaScriptDialog') return { is: 'dialog' };
  if (/\.get(?:All)?Cookies$/.test(method)) return { is: 'cookies' };
  return method.startsWith('Input.') ? { is: inputOf(command) } : { is: 'look' };
}

function inputOf({ method, params: { type, text } }: Command): 'action' | 'typing' | 'pointer' {
  if (method === 'Input.insertText' || (typeof text === 'string' && /^[^\r\n]$/u.test(text))) return 'typing';
  return /^(?:mousePressed|touchStart|keyDown|rawKeyDown)$/.test(String(type)) ? 'action' : 'pointer';
}

function whyRefused({ method, params: { url, proxyServer, proxyBypassList } }: Command): string | undefined {
  if (!DOMAINS.test(method.split('.', 1)[0] ?? '')) return 'it is not for driving a page';
  if (STOPS_THE_PAGE.test(method)) return "it would stop the user's page";
  if (
    GETS_ROUND_THE_WATCHER.test(method) ||
    (method.startsWith('Target.') && (proxyServer || proxyBypassList))
  )
    return 'it would get round the write watcher';
  const loads = /^(?:Page.navigate|Target.createTarget|Network.loadNetworkResource)$/.test(method);
  return loads && typeof url === 'string' && !/^(?:https?:|about:blank$|data:|$)/i.test(url)
    ? 'only web pages can be opened'
    : undefined;
}
