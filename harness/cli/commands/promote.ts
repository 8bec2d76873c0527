import { promote as promoteRecord } from '../../authoring/promote.js';
import { UserError } from '../../base/errors.js';
import { oneLine } from '../../base/escape.js';
import { findRecords } from '../../store/find-record.js';

interface PromoteFlags {
  to: string;
  name?: string;
  out: string;
}

export function promote(targets: string[], { to, name, out }: PromoteFlags): void {
  const found = targets.flatMap((target) => findRecords(target, out));
  if (found.length === 0) throw new UserError('usage', `There is no failure in ${targets.join(', ')}.`);
  if (found.length > 1 && name !== undefined)
    throw new UserError('usage', `\`--name\` names one entry, and there are ${found.length} failures.`);
  for (const located of found) {
    const { folder, failure, variables } = promoteRecord(located, to, name);
    const lines = [
      `Promoted ${located.record.scenario} (${failure.findings.map(({ check }) => check).join(', ')}) to ${folder}`,
      ...(variables.length > 0
        ? [`  Its secrets were not stored. To run it, set ${variables.join(', ')}.`]
        : []),
      `  Is it still caught?  stopline check ${folder}`,
      failure.replay
        ? `  Is the site mended?  stopline run ${folder} --agent replay`
        : `  Is the agent mended? stopline run ${folder} --agent NAME`,
    ];
    console.log(lines.map(oneLine).join('\n'));
  }
}
