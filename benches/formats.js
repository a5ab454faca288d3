// One generated network, saved in each form that the importer reads.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { generated } from './generate.js';

/** Little-endian fields, each given as its size and value. */
function fields(...pairs) {
  return Buffer.concat(pairs.map(([size, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, size)));
}

/** A zip archive of named texts. */
export function zip(entries) {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, text] of Object.entries(entries)) {
    const [name, data] = [path, text].map((part) => Buffer.from(part));
    const packed = deflateRawSync(data);
    const common = fields(
      [2, 20],
      [2, 0],
      [2, 8],
      [4, 0x210000],
      [4, crc32(data)],
      [4, packed.length],
      [4, data.length],
      [4, name.length],
    );
    parts.push(Buffer.concat([fields([4, 0x04034b50]), common, name, packed]));
    directory.push(
      Buffer.concat([fields([4, 0x02014b50], [2, 20]), common, Buffer.alloc(10), fields([4, offset]), name]),
    );
    offset += parts.at(-1).length;
  }
  const [listing, count] = [Buffer.concat(directory), directory.length];
  return Buffer.concat([
    ...parts,
    listing,
    fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]),
  ]);
}

function workbook(rows) {
  const cell = (value, column, row) =>
    row
      ? `<c r="${'ABC'[column]}${row + 1}"><v>${value}</v></c>`
      : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const sheet = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`,
  );
  const kinds = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const link = (kind, target) =>
    `<Relationships><Relationship Id="a" Type="${kinds}/${kind}" Target="${target}"/></Relationships>`;
  return zip({
    '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook xmlns:r="${kinds}"><sheets><sheet name="Ratings" sheetId="1" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': link('worksheet', 'worksheets/sheet1.xml'),
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${sheet.join('')}</sheetData></worksheet>`,
  });
}

/** The paths of a million ratings in every form. */
export function everyFormat() {
  const path = generated('votes');
  const text = readFileSync(path, 'utf8');
  const rows = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const [data, wide] = [rows.slice(1), []];
  const lines = (chosen, line) => `${chosen.map(line).join('\n')}\n`;
  for (const [user, item, level] of data) {
    wide[user - 1] ??= [`u${user}`, ...Array(6000).fill('')];
    wide[user - 1][item] = level;
  }
  const forms = {
    'plain.csv': text,
    'quoted-latin1.csv': Buffer.from(
      `user;item;rating\n${lines(data, ([user, item, level]) => `"é${user}";"ü${item}";"${level},0"`)}`,
      'latin1',
    ),
    'utf16.txt': Buffer.from(`\ufeff${text.replaceAll(',', '\t')}`, 'utf16le'),
    'wide.csv': lines([wide[0].map((_, at) => (at ? `q${at}` : 'id')), ...wide], String),
    'plain.csv.gz': gzipSync(text),
    'plain.zip': zip({ 'ratings.csv': text }),
    'lines.jsonl': lines(data, ([user, item, level]) =>
      JSON.stringify({ user, item, rating: Number(level) }),
    ),
    'matrix.mtx': `%%MatrixMarket matrix coordinate integer general\n200 6000 ${data.length}\n${lines(data, (row) => row.join(' '))}`,
    'book.xlsx': workbook(rows),
  };
  const folder = join(dirname(path), 'formats');
  mkdirSync(folder, { recursive: true });
  return Object.entries(forms).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}
