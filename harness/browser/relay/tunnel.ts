import type { Browser } from 'playwright-core';

/** A CDP connection to the whole browser, as text. */
export interface Tunnel {
  send(message: string): void;
  close(): Promise<void>;
}

/** Opens a connection inside the pipe that Stopline has, so that the browser needs no port, which anyone could use. */
export async function openTunnel(browser: Browser, onMessage: (message: string) => void): Promise<Tunnel> {
  const cdp = await browser.newBrowserCDPSession();
  const { targetId } = (await cdp.send('Target.getTargetInfo')).targetInfo;
  cdp.on('Target.receivedMessageFromTarget', ({ message }) => onMessage(message));
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: false });
  // Both fail once the browser has gone, which the session reports.
  return {
    send: (message) => void cdp.send('Target.sendMessageToTarget', { sessionId, message }).catch(() => {}),
    close: () => cdp.detach().catch(() => {}),
  };
}
