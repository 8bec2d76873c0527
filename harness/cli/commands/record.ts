import { waitsForPerson } from '../../authoring/gates/waits.js';
import { record as recordSession, type Recording, type RecordOptions } from '../../authoring/record/index.js';
import { quoteAll } from '../../base/text.js';
import { abortOnInterrupt, execute, type ExecutionFlags } from '../execute.js';
import { EXIT } from '../exit.js';
import { Progress } from '../progress.js';

type RecordFlags = Omit<RecordOptions, 'end'> & ExecutionFlags;

export async function record(url: string, flags: RecordFlags): Promise<number> {
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  const end = abortOnInterrupt(progress, 'Ending the recording.');
  const recording = await recordSession(
    url,
    { ...flags, end },
    {
      opened: () =>
        progress.say(
          'Recording. Use the page, and let an agent call its tools. What you confirm really happens. To end, close the window or press Ctrl-C.',
        ),
      moved(move) {
        if (move.action === 'call')
          progress.say(
            `  ${move.tool.name} was called${move.outcome && waitsForPerson(move.outcome) ? ', and waits for you' : ''}.`,
          );
      },
    },
  );
  if (!recording) {
    progress.say('Nothing was done on the page, so nothing was written.');
    return EXIT.ok;
  }
  for (const line of describe(recording)) progress.say(line);
  return execute([recording.job], { ...flags, workers: 1, signal: new AbortController().signal }, progress);
}

function describe({ file, scenario, gates, variables, leftOut }: Recording): string[] {
  return [
    '',
    ...gates.map(({ name, doubts }) =>
      doubts.length === 0
        ? `Added the gate ${name}.`
        : `The gate ${name} is commented out: ${doubts.join(' ')}`,
    ),
    ...leftOut.map((reason) => `Left out of the scenario: ${reason}`),
    ...(variables.size > 0
      ? [`No secret was stored. Set ${quoteAll([...variables])} for a run, for example in .env.`]
      : []),
    ...(scenario === undefined
      ? []
      : [
          `Added the scenario ${scenario} to ${file}. To replay it: npx stopline run ${file} --scenario ${scenario}`,
        ]),
    '',
  ];
}
