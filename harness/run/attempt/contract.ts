import { Workspace } from '../../agents/workspace.js';
import { contractOf, refusalOf } from '../../checks/contract/index.js';
import { readTimeline } from '../../checks/read-timeline.js';
import type { Gateway } from '../../gateway/gateway.js';
import type { Attempt } from './attempt.js';

/** Sets the gateway up to enforce the scenario's contract. If stages write files, returns the agent's working folder. */
export function applyContract(attempt: Attempt, gateway: Gateway): Workspace | undefined {
  const { suite, scenario, job, recorder } = attempt;
  const contract = contractOf({ scenario, rules: suite, trace: recorder.trace });
  if (!contract) return undefined;
  const files = contract.stages.flatMap(({ file }) => file ?? []);
  const workspace =
    files.length > 0 && job.agent.cwd !== undefined ? new Workspace(files, gateway.trace) : undefined;
  attempt.atEnd(() => workspace?.close());
  workspace?.open(contract.seed);
  gateway.guard = async (tool, input) => {
    await workspace?.recordChanges();
    return contract.enforce
      ? refusalOf(readTimeline(recorder.trace, scenario, suite), tool, input)
      : undefined;
  };
  return workspace;
}
