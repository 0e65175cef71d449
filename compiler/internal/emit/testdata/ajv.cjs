// node ajv.cjs PATH-OF-AJV FOLDER…
const [ajvPath, ...folders] = process.argv.slice(2);
const Ajv = require(ajvPath);

for (const folder of folders) {
  const validate = new Ajv({ strict: true }).compile(require(`./${folder}/data/rules.schema.json`));
  const book = require(`./${folder}/data/rules.json`);
  const verdict = validate(book) ? "accepted" : JSON.stringify(validate.errors);
  (Object.values(book.entries).flat()[0] ?? book).stray = 1;
  console.log(`${folder}: ${verdict}; with a stray key: ${validate(book) ? "accepted" : "rejected"}`);
}
