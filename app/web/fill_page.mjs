// node fill_page.mjs OUTPUT TEMPLATE [NAME FILE]...
// Makes a page that needs no other file: writes the template with each @NAME@ replaced by its file.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * A name that ends in .gz stands for the file without that ending, compressed and in base64.
 * @param {string} file
 * @returns {string}
 */
function contentOf(file) {
    if (file.endsWith(".gz")) return gzipSync(readFileSync(file.slice(0, -".gz".length)), { level: 9 }).toString("base64");
    const text = readFileSync(file, "utf8");
    if (/<\/script|<!--/i.test(text)) throw new Error(`${file} has text that would end a <script> element`);
    return text;
}

const [output, template, ...pairs] = process.argv.slice(2);
/** @type {Map<string, string>} */
const files = new Map();
for (let i = 0; i < pairs.length; i += 2) files.set(pairs[i], pairs[i + 1]);

const page = readFileSync(template, "utf8").replace(/@([A-Z_]+)@/g, (slot, name) => {
    const file = files.get(name);
    if (file === undefined) throw new Error(`no file is given for ${slot} in ${template}`);
    return contentOf(file);
});
writeFileSync(output, page);
