import type { RequestError } from '@agentclientprotocol/sdk';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { AgentUnavailableError } from '../agent.js';

const [AUTH_REQUIRED, QUOTA_SPENT] = [-32000, -32003];
/** The protocol has no code for these. The words are those of Claude's and Codex's adapters. */
const NO_ACCESS =
  /authentication_failed|billing_error|account_on_hold|model_not_found|usage_?limit_?exceeded|"unauthorized"|API Error: 40[1-3]\b/i;
const PROVIDER_IS_DOWN =
  /rate[_ ]limit|overloaded|server_error|internalServerError|ConnectionFailed|StreamDisconnected|TooManyFailedAttempts|(?:API Error|status):? (?:429|5\d\d)\b/i;

/** The environment's fault that an agent's error stands for, if it is one. `line` is the agent's command. */
export function environmentErrorIn(error: RequestError, line: string): EnvironmentError | undefined {
  const reason = firstLineOf(error);
  if (error.code === AUTH_REQUIRED)
    return new AgentUnavailableError(
      'agent',
      `The agent is not signed in: ${reason}`,
      `Run \`${line}\` yourself and sign in.`,
    );
  const words = `${error.message} ${JSON.stringify(error.data)}`;
  const message = `The agent's provider gave no reply: ${reason}`;
  if (error.code === QUOTA_SPENT || NO_ACCESS.test(words))
    return new AgentUnavailableError('provider', message, "Check the agent's account, quota and model.");
  return PROVIDER_IS_DOWN.test(words)
    ? new EnvironmentError('provider', message, 'Lower `--workers`, or run again later.')
    : undefined;
}
