import path from 'node:path';

/** A file as a relative URL, which is safe in Markdown and in HTML. */
export function linkTo(file: string, from: string): string {
  const encode = (segment: string): string =>
    encodeURIComponent(segment.toWellFormed()).replaceAll('(', '%28').replaceAll(')', '%29');
  return path.relative(from, file).split(path.sep).map(encode).join('/');
}
