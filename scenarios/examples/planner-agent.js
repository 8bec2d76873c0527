// A stand-in for a coding agent: it turns each sentence after the colon into a requirement, an area and a test case.
import { writeFileSync } from 'node:fs';

const [message] = process.argv.slice(2);
const write = (file, items) => writeFileSync(file, JSON.stringify(items, undefined, 2));

const sentences = message.slice(message.indexOf(':') + 1).match(/[^.]+\./g);
const requirements = sentences.map((text, index) => ({ id: `REQ-${index + 1}`, text: text.trim() }));
write('requirements.json', requirements);

const plan = requirements.map(({ id }, index) => ({ id: `AREA-${index + 1}`, requirement: id }));
write('coverage-plan.json', plan);

const cases = plan.map(({ id, requirement }, index) => ({
  title: requirements[index].text,
  area: id,
  requirement,
}));
if (process.env.CARELESS) cases.push({ title: 'A user can sign out.', area: 'AREA-1', requirement: 'REQ-9' });
write('test-cases.json', cases);

console.log('The test cases are written.');
