// SPDX-License-Identifier: GPL-3.0-or-later
// Fills the page from its facts, and links the listings. Text is only ever set as text.

/**
 * @typedef {{file: ?string, line: number}} Place
 * @typedef {Place & {text: string}} Line
 * @typedef {{instructions: number, cycles: number, latency: number, throughput: number}} Cost
 * @typedef {{what: string, producer: number, ready: number}} Wait
 * @typedef {{text: string, lane: string, cycle: number, live: number, loads: boolean, sum: number,
 *            bucket: number, line: number, waits: Wait[]}} Step
 * @typedef {{cost: Cost, multiplierBound: number, dispatchBound: number, criticalPath: number,
 *            registers: number, slots: number, code: Step[]}} Schedule
 * @typedef {Place & {recognised: ?string, refusal: ?string, forOverlap: boolean, cpu: string,
 *                    gccCost: Cost, gccCode: Line[], trips: number, schedule?: Schedule}} Region
 * @typedef {Place & {name: string, rewritten: boolean, verdict: string, obstacle: Line,
 *                    source: Line[], regions: Region[]}} Facts
 */

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, className: string, ...children: (Node|string)[]) => HTMLElement} */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/** @type {(a: Place, b: Place) => boolean} */
const isSamePlace = (a, b) => a.file === b.file && a.line === b.line;

/** @type {(place: Place) => string} */
const placeText = place => `${place.file}:${place.line}`;

/** @type {Facts} */
const facts = JSON.parse(byId('facts').textContent ?? '');

/** A column of numbered lines, some of which can be highlighted. */
class Listing {
    /** @param {string} id */
    constructor(id) {
        this.box = byId(id);
        this.box.replaceChildren();
        /** @type {HTMLElement[]} */
        this.rows = [];
    }

    /** @type {(number: number, text: string, onSelect: () => void) => HTMLElement} */
    add(number, text, onSelect) {
        const row = element('div', 'row', element('span', 'number', String(number)),
                            element('span', 'text', text));
        row.addEventListener('click', onSelect);
        this.rows.push(this.box.appendChild(row));
        return row;
    }

    /** @type {(className: string, text: string) => void} */
    addRemark(className, text) {
        this.box.append(element('div', `row ${className}`, text));
    }

    /** @type {(className: string, holds: (index: number) => boolean) => HTMLElement[]} */
    highlight(className, holds) {
        return this.rows.filter((row, index) => row.classList.toggle(className, holds(index)));
    }

    /** Scrolls this box alone, and only if none of the rows shows. @param {HTMLElement[]} rows */
    reveal(rows) {
        const {scrollTop, clientHeight} = this.box;
        const shows =
            rows.some(row => row.offsetTop >= scrollTop &&
                             row.offsetTop + row.offsetHeight <= scrollTop + clientHeight);
        if (rows.length > 0 && !shows)
            this.box.scrollTop = rows[0].offsetTop - clientHeight / 2;
    }
}

/** @type {(heads: string[], rows: (string|number)[][]) => HTMLElement} */
function table(heads, rows) {
    /** @type {(tag: string, cells: (string|number)[]) => HTMLElement} */
    const line = (tag, cells) => element(
        'tr', '',
        ...cells.map(
            cell => element(tag, '', typeof cell === 'number' ? String(Math.round(cell)) : cell)));
    return element('table', '', line('th', heads), ...rows.map(cells => line('td', cells)));
}

/** @type {(region: Region, schedule: Schedule) => void} */
function showFigures({gccCost, cpu, trips}, schedule) {
    const {cost, code} = schedule;
    /** @type {(label: string, key: keyof Cost) => (string|number)[]} */
    const row = (label, key) => [label, gccCost[key], cost[key]];
    const times =
        trips ? [row('cycles', 'cycles')]
              : [row('cycles, latency', 'latency'), row('cycles, throughput', 'throughput')];
    const run = trips ? `one pass of ${trips} trips, without its branch,` : 'one run';
    byId('figures').replaceChildren(
        table([trips ? 'For a typical row' : 'Predicted', 'GCC', 'new'],
              [row('instructions', 'instructions'), ...times]),
        table(['Bound on one run', 'cycles'],
              boundsOf(schedule).map(([name, cycles]) => [name, cycles.toFixed(1)])),
        table(['Pressure', ''],
              [
                  [
                      'registers, at most',
                      `${greatest(code.map(step => step.live))} of ${schedule.registers}`
                  ],
                  ['spill slots', schedule.slots]
              ]),
        element('p', 'faint',
                `On the ${cpu} model. The chart is ${run} on an idle core. ` +
                    'No order of these instructions beats a bound.'));
}

/** Where the function or the region was refused, and why. @type {(region?: Region) => ?Line} */
function refusalOf(region) {
    const {obstacle, file, line} = facts;
    if (region?.refusal)
        return {file: region.file, line: region.line, text: region.refusal};
    if (facts.rewritten)
        return null;
    return {...obstacle.file ? obstacle : {file, line}, text: facts.verdict};
}

/** Shows the source beside one region's code. */
class View {
    /** @param {Region} [region] */
    constructor(region) {
        this.gccCode = region?.gccCode ?? [];
        this.code = region?.schedule?.code ?? [];
        this.source = new Listing('source');
        this.gcc = new Listing('gcc');
        this.ours = new Listing('new');
        this.selected = -1;
        for (const {box, shown} of [{box: this.gcc.box, shown: this.gccCode},
                                    {box: this.ours.box, shown: this.code}])
            /** @type {HTMLElement} */ (box.parentElement).hidden = shown.length === 0;
        byId('schedule').hidden = !region?.schedule;

        for (const insn of this.gccCode)
            this.gcc.add(insn.line, insn.text, () => this.selectPlace(insn));
        if (region?.schedule)
            this.showSchedule(region, region.schedule);
        this.showSource(refusalOf(region));
    }

    /** @param {?Line} refusal */
    showSource(refusal) {
        byId('refusal').hidden = !refusal;
        byId('refusal').textContent = refusal && `Kept at ${placeText(refusal)}: ${refusal.text}`;
        const remarks = refusal ? [refusal] : [];
        if (facts.obstacle.file && !(refusal && isSamePlace(refusal, facts.obstacle)))
            remarks.push(facts.obstacle);

        if (facts.source.length === 0)
            this.source.addRemark('heading', `${facts.file} could not be read.`);
        facts.source.forEach((line, index) => {
            const previous = facts.source[index - 1];
            if (previous?.file !== line.file)
                this.source.addRemark('heading', line.file ?? '');
            else if (previous.line !== line.line - 1)
                this.source.addRemark('heading', '   ⋮');
            this.source.add(line.line, line.text, () => this.selectPlace(line));
            for (const remark of remarks.filter(place => isSamePlace(place, line)))
                this.source.addRemark('reason', remark.text);
        });
        const refused = this.source.highlight(
            'refused', i => remarks.some(place => isSamePlace(place, facts.source[i])));
        if (refusal)
            this.source.reveal(refused);
    }

    /** @type {(region: Region, schedule: Schedule) => void} */
    showSchedule(region, schedule) {
        byId('new-title').textContent =
            (region.trips ? 'New main loop' : 'New code') + (region.refusal ? ', not used' : '');
        this.code.forEach((step, index) => {
            const row = this.ours.add(step.cycle, step.text, () => this.selectStep(index));
            const live = element('span', 'live', String(step.live));
            live.style.setProperty('--share', `${100 * step.live / schedule.registers}%`);
            row.classList.add(step.lane);
            row.firstChild?.after(
                live, element('span', 'bucket', step.sum < 0 ? '' : `${step.sum}:${step.bucket}`));
        });
        showFigures(region, schedule);
        byId('charts').replaceChildren();
        this.chart = new Chart(byId('charts'), schedule, index => this.selectStep(index));
        this.inspect(element('p', 'faint',
                             'Select an instruction to see what it waits for, or a ' +
                                 'source line to see its instructions. ↑ and ↓ move on.'));
    }

    /** @param {...Node} parts */
    inspect(...parts) {
        byId('inspector').replaceChildren(...parts);
    }

    /** The new code knows its lines, and GCC's their files. @type {(line: number) => Place[]} */
    placesOn(line) {
        return [...new Map(
                    this.gccCode.filter(insn => insn.line === line).map(insn => [insn.file, insn]))
                    .values()];
    }

    /** @param {Place[]} places */
    highlightPlaces(places) {
        /** @type {(line: Line) => boolean} */
        const isThere = line => places.some(place => isSamePlace(place, line));
        this.source.reveal(this.source.highlight('selected', i => isThere(facts.source[i])));
        this.gcc.reveal(this.gcc.highlight('related', i => isThere(this.gccCode[i])));
    }

    /** @type {(index: number, related: Set<number>) => void} */
    highlightSteps(index, related) {
        this.selected = index;
        const others = this.ours.highlight('related', i => related.has(i));
        const own = this.ours.highlight('selected', i => i === index);
        this.ours.reveal(index < 0 ? others : own);
        this.chart?.select(index, related);
    }

    /** @param {Place} place */
    selectPlace(place) {
        if (this.gccCode.length === 0)
            return;
        const before = this.gccCode.filter(insn => isSamePlace(insn, place)).length;
        const after =
            this.code.flatMap((step, index) => before && step.line === place.line ? [index] : []);
        this.highlightPlaces([place]);
        this.highlightSteps(-1, new Set(after));
        this.inspect(element('p', '',
                             `${placeText(place)} has ${before} of GCC's instructions ` +
                                 `and ${after.length} of the new ones.`));
    }

    /** @param {number} index */
    selectStep(index) {
        const step = this.code[index];
        const waits =
            step.waits.filter(wait => wait.producer >= 0).sort((a, b) => b.ready - a.ready);
        this.highlightPlaces(this.placesOn(step.line));
        this.highlightSteps(index, new Set(waits.map(wait => wait.producer)));

        const last = waits.filter(wait => wait.ready === step.cycle).map(wait => wait.what);
        const delay = `${step.loads ? 'its load, ' : ''}dispatch or a free port`;
        const bucket = step.sum < 0 ? '' : ` (sum ${step.sum}, bucket ${step.bucket})`;
        const isRenamed = waits.some(wait => wait.ready > step.cycle);
        const cause = step.cycle === 0 || isRenamed ? 'nothing' : last.join(' and ') || delay;
        this.inspect(element('p', '', element('b', '', element('code', '', step.text)),
                             `${bucket} starts in cycle ${step.cycle}. It waits last for `,
                             element('b', '', cause), '.'),
                     ...waits.map(wait => this.waitButton(wait, wait.ready === step.cycle)),
                     ...step.waits.filter(wait => wait.producer < 0)
                         .map(wait => element('span', 'faint', `${wait.what} is there on entry`)));
    }

    /** @type {(wait: Wait, isLast: boolean) => HTMLElement} */
    waitButton({what, producer, ready}, isLast) {
        const button =
            element('button', isLast ? 'last' : '', element('b', '', what),
                    ` in cycle ${ready} from `, element('code', '', this.code[producer].text));
        button.addEventListener('click', () => this.selectStep(producer));
        return button;
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const index = this.selected + ({ArrowUp: -1, ArrowDown: 1}[event.key] ?? NaN);
        if (!this.code[index])
            return;
        event.preventDefault();
        this.selectStep(index);
    }
}

function showFunction() {
    document.title = `${facts.name} · dualcarry`;
    byId('name').textContent = facts.name;
    byId('badge').textContent = byId('badge').className = facts.rewritten ? 'rewritten' : 'kept';
    byId('definition').textContent = placeText(facts);
    byId('verdict').textContent = facts.rewritten || facts.regions.length ? facts.verdict : '';

    /** @type {View} */
    let view;
    const tabs = facts.regions.length < 2 ? [] : facts.regions.map((region, index) => {
        const tab = element('button', '',
                            `${index + 1}. ${region.recognised ?? `line ${region.line}`}${
                                region.forOverlap ? ', if the arrays overlap' : ''}${
                                region.refusal ? ' (kept)' : ''}`);
        tab.addEventListener('click', () => show(index));
        return byId('regions').appendChild(tab);
    });
    /** @param {number} index */
    function show(index) {
        tabs.forEach((tab, i) => tab.setAttribute('aria-pressed', String(i === index)));
        view = new View(facts.regions[index]);
    }
    show(0);
    document.addEventListener('keydown', event => view.onKey(event));
}

showFunction();
