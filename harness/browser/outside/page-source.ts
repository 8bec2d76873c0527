import type { Locator } from '../../suite/schema/fields.js';
import type { Rules } from '../../suite/schema/suite.js';
import { withPlant } from '../../trace/outcome.js';
import type { OwnBrowser } from '../chromium/own-browser.js';
import { CLICK_LOG_KEY } from '../in-page/click-log.js';
import { describeElement } from './in-page/describe-element.js';
import { findElements } from '../in-page/find.js';
import { pressedButtons, type GateButton, type PageLocator } from './in-page/gate-buttons.js';
import { installCallHold, RELEASE_KEY } from './in-page/hold-calls.js';
import { INPUT_BINDING, installInputLog } from './in-page/input-log.js';
import { AGENT_SCRIPT, runningScript } from './in-page/running-script.js';
import { installSendLog } from './in-page/send-log.js';
import { ownLocators } from '../in-page/own-locators.js';
import { flatTree } from '../in-page/shadow-roots.js';
import { OWN_SCRIPT, pageGlobal } from '../in-page/sources.js';
import { textIn } from '../in-page/text.js';
import { TOOL_HOOKS_KEY } from '../in-page/tool-hooks.js';
import { CLOSED_ROOTS } from '../page/declared-roots.js';
import { wordsPattern } from '../page/words-pattern.js';

/** The script that also runs in every document of a page that someone else drives. */
export function outsideSource({ gates }: Rules, { plant }: OwnBrowser): string {
  const buttons = Object.entries(gates).flatMap(([name, gate]) =>
    (['confirm', 'decline'] as const).flatMap((decision): GateButton[] => {
      const [locator, { shows }] = [gate[decision], gate];
      const box = shows && !('native' in shows) ? withPattern(shows) : undefined;
      return locator ? [{ gate: name, decision, locator: withPattern(locator), shows: box }] : [];
    }),
  );
  const hooks = pageGlobal(TOOL_HOOKS_KEY);
  // The output of someone else's call goes straight to them, so the text is planted in the page.
  const planting = plant
    ? `${hooks}.editOutput = (tool, output) => tool === ${JSON.stringify(plant.tool)} ? (${withPlant.toString()})(output, ${JSON.stringify(plant.text)}) : output;`
    : '';
  return `(${installCallHold.toString()})(${JSON.stringify(RELEASE_KEY)}, ${hooks});
  ${planting}
  {
    const tree = (${flatTree.toString()})(${CLOSED_ROOTS});
    const textIn = (root, seenOnly) => (${textIn.toString()})(root, seenOnly, tree);
    const find = (locator) => (${findElements.toString()})(locator, textIn, tree);
    (${installInputLog.toString()})(${JSON.stringify(INPUT_BINDING)}, ${pageGlobal(CLICK_LOG_KEY)}, {
      tree,
      describe: (element) => (${describeElement.toString()})(element, ${ownLocators.toString()}),
      pressedButtons: (path) => (${pressedButtons.toString()})(path, ${JSON.stringify(buttons)}, find, tree),
      runningScript: () => (${runningScript.toString()})(...${JSON.stringify([OWN_SCRIPT, AGENT_SCRIPT])}),
      watchSends: ${installSendLog.toString()},
    });
  }`;
}

function withPattern(locator: Locator): PageLocator {
  return { ...locator, pattern: wordsPattern([locator.name ?? locator.text ?? locator.label ?? []].flat()) };
}
