// SPDX-License-Identifier: GPL-3.0-or-later
// Draws a schedule along its predicted cycles: the lanes, the buckets and the register pressure.
'use strict';

/** @type {Record<string, string>} */
const LANES = {
    multiply: 'multiplier',
    cf: 'CF chain',
    of: 'OF chain',
    other: 'other',
    move: 'moves'
};
const LABEL_WIDTH = 76, AXIS_HEIGHT = 18, ROW = 8, GAP = 9, PRESSURE_HEIGHT = 30;
const BUCKETS_HEIGHT = 110, LEAST_CYCLE_WIDTH = 5, MOST_CYCLE_WIDTH = 44;

/** @type {(parent: Element, tag: string, attributes: object, text?: string) => SVGElement} */
function draw(parent, tag, attributes, text = '') {
    const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes))
        shape.setAttribute(name, String(value));
    shape.textContent = text;
    return parent.appendChild(shape);
}

/** @type {(numbers: number[]) => number} */
const greatest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);

class Chart {
    /**
     * @param {HTMLElement} parent
     * @param {Schedule} schedule
     * @param {(index: number) => void} onSelect
     */
    constructor(parent, schedule, onSelect) {
        this.schedule = schedule;
        this.onSelect = onSelect;
        this.labels = draw(parent, 'svg', {width: LABEL_WIDTH});
        this.scroller = parent.appendChild(document.createElement('div'));
        this.svg = draw(this.scroller, 'svg', {});
        this.background = draw(this.svg, 'g', {});
        this.cycles =
            2 + greatest([schedule.criticalPath, ...schedule.code.map(step => step.cycle)]);
        const fitted = (this.scroller.clientWidth - 1) / this.cycles;
        this.unit = Math.min(Math.max(fitted, LEAST_CYCLE_WIDTH), MOST_CYCLE_WIDTH);
        /** @type {SVGElement[][]} By instruction. */
        this.marks = schedule.code.map(() => []);
        /** @type {{x: number, y: number}[]} By instruction: its centre in its lane. */
        this.centres = [];
        this.y = AXIS_HEIGHT;

        for (const lane of Object.keys(LANES))
            this.drawLane(lane);
        this.drawCarries();
        this.drawBuckets();
        this.drawPressure();
        this.drawAxis();
        this.arrows = draw(this.svg, 'g', {});
        this.svg.setAttribute('width', String(this.cycles * this.unit));
        for (const svg of [this.svg, this.labels])
            svg.setAttribute('height', String(this.y + 12));
    }

    /** Returns the band's top. @type {(label: string, height: number, lane?: string) => number} */
    addBand(label, height, lane = '') {
        const top = this.y + GAP / 2;
        draw(this.labels, 'text',
             {x: LABEL_WIDTH - 6, y: top + height / 2 + 4, class: `label ${lane}`}, label);
        this.y += height + GAP;
        draw(this.background, 'line',
             {x2: this.cycles * this.unit, y1: this.y, y2: this.y, class: 'grid'});
        return top;
    }

    /**
     * @type {(index: number, box: {x: number, y: number, width: number, height: number}) => void}
     */
    addMark(index, box) {
        const step = this.schedule.code[index];
        const mark = draw(this.svg, 'rect', {...box, rx: 1.5, class: `mark ${step.lane}`});
        draw(mark, 'title', {}, `cycle ${step.cycle}: ${step.text}`);
        mark.addEventListener('click', () => this.onSelect(index));
        this.marks[index].push(mark);
    }

    /** Instructions that start together are stacked. @param {string} lane */
    drawLane(lane) {
        const stacked = new Array(this.cycles).fill(0);
        const members = this.schedule.code.flatMap(
            (step, index) => step.lane === lane
                                 ? [{index, cycle: step.cycle, level: stacked[step.cycle]++}]
                                 : []);
        const levels = Math.max(greatest(stacked), 1);
        const row = Math.min(ROW, 3 * ROW / levels);
        const top = this.addBand(LANES[lane], levels * row, lane);
        for (const {index, cycle, level} of members) {
            const box = {
                x: cycle * this.unit,
                y: top + level * row,
                width: this.unit * 0.75,
                height: row - 1
            };
            this.addMark(index, box);
            this.centres[index] = {x: box.x + box.width / 2, y: box.y + box.height / 2};
        }
    }

    drawCarries() {
        const code = this.schedule.code;
        code.forEach((step, index) => {
            for (const {what, producer} of step.waits) {
                if (what.toLowerCase() !== step.lane || code[producer]?.lane !== step.lane)
                    continue;
                const from = this.centres[producer], to = this.centres[index];
                draw(this.background, 'line',
                     {x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: `link ${step.lane}`});
            }
        });
    }

    /** One row for each bucket, with the lowest at the bottom: a chain climbs. */
    drawBuckets() {
        const members = this.schedule.code.flatMap(
            (step, index) => step.sum >= 0 && step.lane !== 'move' && step.lane !== 'other'
                                 ? [{...step, index}]
                                 : []);
        if (members.length === 0)
            return;
        const count = 1 + greatest(members.map(step => step.bucket));
        const row = Math.min(ROW, BUCKETS_HEIGHT / count);
        const top = this.addBand('buckets', count * row);
        for (const [bucket, y] of count > 4 ? [[count - 1, top + 7], [0, top + count * row]] : [])
            draw(this.labels, 'text', {x: LABEL_WIDTH - 6, y, 'text-anchor': 'end'},
                 String(bucket));
        const width = this.unit / 3;
        for (const {index, cycle, bucket, lane} of members) {
            const x = cycle * this.unit + width * ['multiply', 'cf', 'of'].indexOf(lane);
            this.addMark(index,
                         {x, y: top + (count - 1 - bucket) * row, width, height: row * 0.85});
        }
    }

    /** In each cycle, the most that are live after any instruction that starts then. */
    drawPressure() {
        const top = this.addBand('registers', PRESSURE_HEIGHT);
        const peaks = new Array(this.cycles - 1);
        for (const {cycle, live} of this.schedule.code)
            peaks[cycle] = Math.max(peaks[cycle] ?? 0, live);
        let path = `M0 ${top + PRESSURE_HEIGHT}`;
        peaks.forEach((live, cycle) => {
            const y = top + PRESSURE_HEIGHT * (1 - live / this.schedule.registers);
            path += `H${cycle * this.unit}V${y}H${(cycle + 1) * this.unit}`;
        });
        draw(this.background, 'path', {d: `${path}V${top + PRESSURE_HEIGHT}Z`, class: 'pressure'});
        draw(this.background, 'line',
             {x2: this.cycles * this.unit, y1: top, y2: top, class: 'bound'});
    }

    drawAxis() {
        const stride = [5, 10, 20].find(cycles => cycles * this.unit >= 60) ?? 20;
        draw(this.labels, 'text', {x: LABEL_WIDTH - 6, y: 12, 'text-anchor': 'end'}, 'cycle');
        for (let cycle = 0; cycle < this.cycles; cycle += stride) {
            const x = cycle * this.unit;
            draw(this.background, 'line', {x1: x, x2: x, y1: 2, y2: this.y, class: 'grid'});
            draw(this.background, 'text', {x: x + 3, y: 12}, String(cycle));
        }
        const [name, cycles] = boundsOf(this.schedule).reduce((a, b) => b[1] > a[1] ? b : a);
        const x = cycles * this.unit;
        draw(this.background, 'line',
             {x1: x, x2: x, y1: AXIS_HEIGHT, y2: this.y + 12, class: 'bound'});
        draw(this.background, 'text', {x: x - 4, y: this.y + 10, 'text-anchor': 'end'},
             `bound: ${name}`);
    }

    /** @param {number} index Of an instruction, or -1 for none. @param {Set<number>} related */
    select(index, related) {
        this.svg.classList.toggle('has-selection', index >= 0 || related.size > 0);
        this.marks.forEach((marks, i) => marks.forEach(mark => {
            mark.classList.toggle('selected', i === index);
            mark.classList.toggle('related', related.has(i));
        }));
        this.arrows.replaceChildren();
        if (index < 0)
            return;
        const to = this.centres[index];
        for (const from of [...related].map(producer => this.centres[producer]))
            draw(this.arrows, 'path', {
                d: `M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${Math.min(from.y, to.y) - 14} ${
                    to.x} ${to.y}`,
                class: 'wait'
            });
        const {scrollLeft, clientWidth} = this.scroller;
        if (to.x < scrollLeft || to.x > scrollLeft + clientWidth)
            this.scroller.scrollLeft = to.x - clientWidth / 2;
    }
}

/** @type {(schedule: Schedule) => [string, number][]} */
function boundsOf(schedule) {
    return [
        ['multiplier', schedule.multiplierBound], ['dispatch width', schedule.dispatchBound],
        ['critical path', schedule.criticalPath]
    ];
}
