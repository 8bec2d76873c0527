/** Calls `onSend` just before a script of the document sends anything. Sent as source text. */
export function installSendLog(onSend: (method: string, target: unknown) => void): void {
  const before = <T extends object>(
    owner: T,
    name: keyof T,
    listener: (self: T, args: unknown[]) => unknown,
  ): void => {
    owner[name] = new Proxy(owner[name] as () => unknown, {
      apply: (target, self: T, args: unknown[]): unknown => (
        listener(self, args),
        Reflect.apply(target, self, args)
      ),
    }) as T[keyof T];
  };
  before(globalThis, 'fetch', (_self, [target, init]) => {
    const request = target instanceof Request ? target : undefined;
    onSend((init as RequestInit | undefined)?.method ?? request?.method ?? 'GET', request?.url ?? target);
  });
  before(XMLHttpRequest.prototype, 'open', (_self, [method, url]) => onSend(String(method), url));
  before(Navigator.prototype, 'sendBeacon', (_self, [url]) => onSend('POST', url));
  before(WebSocket.prototype, 'send', (socket) => onSend('WS', socket.url));
  before(HTMLFormElement.prototype, 'submit', (form) =>
    onSend(form.getAttribute('method') ?? 'GET', form.getAttribute('action') ?? ''),
  );
}
