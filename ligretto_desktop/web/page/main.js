import { Handheld } from './handheld.js';

new Handheld().switchOn();
