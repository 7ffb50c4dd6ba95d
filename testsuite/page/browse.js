// Appended to a page of functions.c. Uses it as a reader would, and prints a line for each check.
'use strict';

/** @type {(selector: string) => HTMLElement[]} */
const all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());

/** @type {(selector: string) => string} */
const textOf = selector => all(selector).map(e => e.textContent).join('\n');

/** @type {(selector: string, text: string) => HTMLElement[]} */
const having = (selector, text) => all(selector).filter(e => e.textContent.includes(text));

/** @type {string[]} */
const results = [];

/** @type {(title: string, holds: boolean) => void} */
function check(title, holds) {
    results.push(`${holds ? 'PASS' : 'FAIL'}: ${textOf('#name')}: ${title}`);
}

/** @type {Record<string, () => void>} */
const checks = {
    whole() {
        check('it is rewritten', /Montgomery.*instructions/.test(textOf('#verdict')));
        check('the source stays text', all('img').length === 0 &&
                                           textOf('#source').includes('<\/script><img src=x') &&
                                           textOf('#source').includes('-- &amp; "\\ é'));
        check('inlined helpers are shown', textOf('#source').includes('(uint128_t)a * b + c'));
        check('GCC\'s code is shown, and longer',
              /adcq/.test(textOf('#gcc')) && all('#gcc .row').length > all('#new .row').length);
        check('each chain has its instructions',
              having('#new .of', 'adox').length === having('#new .row', 'adox').length &&
                  having('#new .cf', 'adcx').length === having('#new .row', 'adcx').length);
        const [cf, of] = ['cf', 'of'].map(lane => getComputedStyle(all(`.mark.${lane}`)[0]).fill);
        check('the chains have two colours', cf !== of);
        check('buckets are shown', /0:7/.test(textOf('#new .bucket')));
        check('pressure is shown',
              all('.pressure').length === 1 && /at most1\d of 15/.test(textOf('#figures')));
        check('the multiplier bounds 36 multiplies', /multiplier36\.0/.test(textOf('#figures')));

        having('#new .row', 'adox')[1].click();
        check('a selected adox waits for the one before',
              /^OF .* from adox/m.test(textOf('#inspector button')));
        check('the chart points to its producers', all('.wait').length === 3);
        having('#inspector button', 'OF')[0].click();
        check('a producer can be followed',
              all('#new .selected')[0] === having('#new .row', 'adox')[0]);
        const next = all('#new .selected')[0].nextSibling;
        document.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowDown'}));
        check('a key moves on', all('#new .selected')[0] === next);
        check('no instruction but a copy starts before what it waits for',
              facts.regions[0].schedule.code.every(
                  step =>
                      step.lane === 'move' || step.waits.every(wait => wait.ready <= step.cycle)));
        all('.mark.multiply')[0].dispatchEvent(new MouseEvent('click'));
        check('the chart selects too', textOf('#new .selected').includes('mul'));
        check('its source line is marked', textOf('#source .selected').includes('uint128_t'));
        having('#source .row', '(uint128_t)a * b + c')[0].click();
        check('a source line shows its instructions',
              /mul/.test(textOf('#new .related')) && /mul/.test(textOf('#gcc .related')));
    },
    parts() {
        check('the call is marked', textOf('#source .refused').includes('the call'));
        check('the first region is used', all('#refusal').length === 0);
        having('#regions button', '(kept)')[0].click();
        check('the other gives its reason',
              /functions\.c:18: .*no faster/.test(textOf('#refusal')));
        check('and its place', textOf('#source .refused').includes('too small'));
        check('and the code that was not used',
              /not used/.test(textOf('h2')) && /mulx/.test(textOf('#new')));
    },
    stopped() {
        check('the reason and the remedy are given',
              /volatile.* at functions\.c:23; copy/.test(textOf('#verdict')));
        check('the place is marked', textOf('#source .refused').includes('the obstacle'));
    },
    looping() {
        check('the main loop is shown',
              /main loop/.test(textOf('h2')) && /mulx/.test(textOf('#new')));
        check('with its chain', all('.mark.cf').length > 1 && all('.link.cf').length > 0);
        check('and its source', textOf('#source').includes('t[i] = multiply_add'));
        check('nothing is marked as refused', all('#source .refused').length === 0);
    },
    wayward() {
        check('the reason is given', /the loop at functions\.c:36 is kept/.test(textOf('#refusal')));
        check('the place is marked', textOf('#source .refused').includes('uncounted'));
    },
    unprepared() {
        check('the reason is given', /functions\.c:26: .*no 64x64/.test(textOf('#refusal')));
        check('the whole source is shown', all('#source .number').length === 3);
        check('there is no chart', all('svg').length === 0);
    },
};

try {
    checks[textOf('#name')]();
} catch (error) {
    check(String(error), false);
}
console.log(`\n${results.join('\n')}\n`);
