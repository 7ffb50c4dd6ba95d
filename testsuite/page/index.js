// Appended to the index that index.sh builds. Prints a line for each check.
'use strict';

/** @type {(selector: string, within?: ParentNode) => string[]} */
const texts = (selector, within = document) =>
    [...within.querySelectorAll(selector)].map(e => e.textContent ?? '');

/** @type {(section: string, name: string) => HTMLElement} */
const rowOf = (section, name) => [...document.querySelectorAll(`#${section} tbody`)]
    .find(row => texts('code', row)[0] === name);

const gains = texts('#rewritten .gain').map(text => Number(text.replace(',', '')));

/** @type {Record<string, boolean>} */
const checks = {
    'the greatest gain comes first':
        gains.length === 5 && gains.every((gain, i) => i === 0 || gain <= gains[i - 1]) &&
            texts('#rewritten code').slice(0, 3).join() === 'large,times<5>,middle',
    'a function of a header counts its objects':
        rowOf('rewritten', 'shared').textContent.includes('in 3 objects'),
    'a miss has its cause and its remedy':
        /__assert_fail/.test(rowOf('missed', 'with_assertion').textContent) &&
            /-DNDEBUG/.test(texts('.remedy', rowOf('missed', 'with_assertion'))[0]),
    'a function that is partly kept is in both lists':
        /a part/.test(rowOf('missed', 'with_call').textContent) && !!rowOf('rewritten', 'with_call'),
    'a name links to its page':
        rowOf('rewritten', 'large').querySelector('a').href.endsWith('/f.c.large.html'),
    'a path stays text':
        texts('small', rowOf('rewritten', 'times<5>'))[0].includes('<img src=x onerror="') &&
            document.images.length === 0 && document.title.includes('dualcarry'),
    'nothing is wider than the window':
        document.documentElement.scrollWidth <= document.documentElement.clientWidth,
};

const lines = Object.entries(checks).map(([title, holds]) => `${holds ? 'PASS' : 'FAIL'}: ${title}`);
console.log(`\n${lines.join('\n')}\n`);
