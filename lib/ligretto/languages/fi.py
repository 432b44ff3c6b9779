"""Finnish, with the words of the 1991 rule sheet."""

NAME = "Suomi"
TEXTS = {
    # The round: capitals, at most 14 letters.
    "A PLAY B FLIP": "A LYÖ B KÄÄNNÄ",
    "LIGRETTO!": "LIGRETTO!",
    "LIGRETTO STOP!": "LIGRETTO SEIS!",
    "ROUND OVER": "ERÄ PÄÄTTYI",
    "JAM! SHIFTING": "JUMI! SIIRTO",
    "NO MORE MOVES": "EI SIIRTOJA",
    "DOESN'T FIT": "EI SOVI",
    "TOO LATE!": "MYÖHÄSTYIT!",
    "< YOUR STACK": "< PAKKASI",
    "LINK LOST...": "YHTEYS POIKKI",
    # What a link says is wrong with it
    "USB is off. Set LIGRETTO_LINK to usb, then reset": (
        "USB ei ole päällä. Aseta LIGRETTO_LINK = usb ja käynnistä uudelleen"
    ),
    "No game is listening on the computer": "Tietokoneella ei ole peliä auki",
    "This board has no ESP-NOW radio": "Laitteessa ei ole ESP-NOW-radiota",
    "The radio can't get a word in": "Radio ei saa vuoroa",
    "The radio is restarting": "Radio käynnistyy uudelleen",
    "The radio doesn't answer": "Radio ei vastaa",
    "No RFM69 answers: check its wires, and that it isn't LoRa": (
        "RFM69 ei vastaa: tarkista johdot ja ettei se ole LoRa"
    ),
    # Title and settings
    "Play": "Pelaa",
    "Table": "Pöytä",
    "Learn to play": "Opettele",
    "Settings": "Asetukset",
    "Press A to play": "Aloita: paina A",
    "Press A to choose": "Valitse: paina A",
    "One moment...": "Hetkinen...",
    "A choose  B back": "A valitse  B palaa",
    "B back": "B palaa",
    "on": "päällä",
    "off": "pois",
    "Name": "Nimi",
    "Your name": "Nimesi",
    "A take  B rub out": "A lisää  B pyyhi",
    "Language": "Kieli",
    "Sound": "Ääni",
    "Lights": "Valot",
    "Link": "Yhteys",
    "Radio band": "Taajuus",
    "Legal radio band?": "Sallittu taajuus?",
    "It depends on your country, and must match your radio.": (
        "Se riippuu maasta, ja sen on sovittava radioosi."
    ),
    "Your wins": "Voittosi",
    "Best stop": "Nopein seis",
    # The lobby
    "Looking for other players...": "Etsitään muita pelaajia...",
    "A match is on. You get a seat when it ends.": "Peli on kesken. Saat paikan, kun se päättyy.",
    "A device here has another version. Update both.": (
        "Toisessa laitteessa on eri versio. Päivitä molemmat."
    ),
    "%d seated": "%d pöydässä",
    "Start": "Aloita",
    "Waiting...": "Odotetaan...",
    "ready": "valmis",
    "Bots": "Botit",
    "Bot level": "Taso",
    "Variant": "Muunnelma",
    "Rounds": "Erät",
    "to 99": "99:ään",
    "My stack": "Oma pakka",
    "My hints": "Omat vihjeet",
    "stack %d": "pakka %d",
    "hints": "vihjeet",
    "novice": "untuvikko",
    "easy": "helppo",
    "medium": "keski",
    "hard": "vaikea",
    "expert": "mestari",
    "Bot": "Botti",
    "Circle": "Ympyrä",
    "Pyramid": "Pyramidi",
    "Cube": "Kuutio",
    "Crystal": "Kide",
    # Halts
    "Paused": "Tauko",
    "Play on": "Jatka peliä",
    "End the round": "Lopeta erä",
    "Leave the table": "Poistu pöydästä",
    "Leave for good?": "Poistutko?",
    "No, stay": "En, jään",
    "Yes, leave": "Kyllä, poistun",
    "Waiting for": "Odotetaan",
    "Check wires, power": "Katso johdot, virta",
    "Out of reach or off": "Kaukana tai kiinni",
    "Nothing is lost": "Mitään ei katoa",
    "Go on with bots": "Jatka boteilla",
    "Without them?": "Ilman heitä?",
    "No, wait": "Ei, odotetaan",
    "Yes, seat bots": "Kyllä, botit",
    # Scores
    "Round %d": "Erä %d",
    "Total": "Yhteensä",
    "%s stopped": "%s: seis!",
    "No more moves": "Siirrot loppuivat",
    "Ended by agreement": "Lopetettiin yhdessä",
    "centre - 2 x stack": "keskusta - 2 x pakka",
    "New best!": "Ennätys!",
    "A next round": "A seuraava erä",
    "A see who won": "A kuka voitti",
    "You win!": "Sinä voitit!",
    "%s wins!": "%s voitti!",
    "A shared win!": "Jaettu voitto!",
    "A rematch  B leave": "A uusinta  B poistu",
    # The self-test
    "Self-test": "Laitetesti",
    "Screen": "Näyttö",
    "Keys": "Näppäimet",
    "Speed": "Nopeus",
    "none": "ei ole",
    "Free memory": "Muistia",
    "Red, yellow, green, blue, in a frame?": "Punainen, keltainen, vihreä, sininen?",
    "Four cards in a whole frame?": "Neljä korttia ehjässä kehyksessä?",
    "Press every key": "Paina kaikkia",
    "B twice: back": "B kahdesti: palaa",
    "A again  B back": "A uudelleen B palaa",
    "It works": "Toimii",
    "Lost": "Kadonneet",
    "Round trip": "Meno-paluu",
    "Our TX is wired to our own RX.": "Oma TX on kytketty omaan RX:ään.",
    "Only noise arrives. Are the grounds joined?": "Vain häiriöitä. Onko maat yhdistetty?",
    "Others don't hear us. Check our TX wire.": "Muut eivät kuule. Tarkista TX-johto.",
    "Silence. TX must go to RX, not TX. Are all on?": (
        "Hiljaista. TX kytketään RX:ään. Kaikki päällä?"
    ),
    "No answer. Same band and table? Antenna fitted?": (
        "Ei vastausta. Sama taajuus ja pöytä? Onko antenni?"
    ),
    "No answer. Is another one on, at the same table?": (
        "Ei vastausta. Onko toinen päällä samassa pöydässä?"
    ),
    "Wait for the call, then press B 20 times.": "Odota kehotusta ja paina sitten B:tä 20 kertaa.",
    "WAIT": "ODOTA",
    "Heap %d B. Loop %d us. Key to screen %d ms, slow %d ms.": (
        "Muisti %d B. Silmukka %d us. Viive %d ms, hidas %d ms."
    ),
    # The tutorial
    "A go on": "A jatka",
    "A yes  B no": "A kyllä  B ei",
    "PRESS A": "PAINA A",
    "PRESS B": "PAINA B",
    "PLAY THE 2": "LYÖ KAKKONEN",
    "PLAY THE 3": "LYÖ KOLMONEN",
    "NOW THE 4!": "ÄKKIÄ NELONEN!",
    "GO GO GO!": "VAUHTIA!",
    "PUT 9 ON 10": "9 KYMPILLE",
    "Ligretto is a race. There are no turns: everyone plays at once.": (
        "Ligretto on kilpa. Vuoroja ei ole: kaikki pelaavat yhtä aikaa."
    ),
    "Your Ligretto stack is on the left. Empty it to end the round.": (
        "Ligretto-pakka on vasemmalla. Kun se tyhjenee, erä päättyy."
    ),
    "Any 1 starts a pile in the centre. Play yours with A.": (
        "Ykkönen aloittaa pinon keskelle. Lyö omasi A:lla."
    ),
    "A pile goes up in one colour, or shape. Move to the 2 in your row.": (
        "Pino nousee samaa väriä eli kuviota. Alhaalla on rivi: lyö siitä kakkonen."
    ),
    "Your stack filled the gap in the row, so it got shorter.": (
        "Rivin aukko täyttyi pakasta, joten pakka lyheni."
    ),
    "Nothing fits? B flips your hand, on the right. Find the 3.": (
        "Eikö mikään sovi? Oikealla on käsi, jota B kääntää. Etsi kolmonen."
    ),
    "Your rival has the same 4 as you. Only the quicker gets in!": (
        "Vastustajalla on sama nelonen. Vain nopeampi ehtii!"
    ),
    "Too late! You keep the card and lose nothing. Try again.": (
        "Myöhästyit! Pidät kortin etkä menetä mitään. Yritä uudelleen."
    ),
    "A wrong card locks the keys a moment. Now empty your stack!": (
        "Väärä kortti lukitsee napit hetkeksi. Tyhjennä nyt pakkasi!"
    ),
    "Ligretto stop! An empty stack ends the round for everyone.": (
        "Ligretto seis! Tyhjä pakka päättää erän kaikilta."
    ),
    "Each of your cards in the centre is +1. Each left in your stack is -2.": (
        "Keskelle lyöty kortti on +1. Pakkaan jäänyt kortti on -2."
    ),
    "You scored %d and your rival %d. The first to 99 wins.": (
        "Sait %d ja vastustaja %d. Peli päättyy 99 pisteeseen."
    ),
    "Would you like to learn the variant too?": "Haluatko oppia myös muunnelman?",
    "In the variant, a stack or hand card may go onto your own row...": (
        "Muunnelmassa pakan tai käden kortin saa panna omaan riviin..."
    ),
    "...on a card one higher and of another colour. Try it with A.": (
        "...yhtä suuremman, erivärisen kortin päälle. Kokeile A:lla."
    ),
    "Switch the variant on in the lobby, before you start.": (
        "Kytke muunnelma päälle pöydässä ennen aloitusta."
    ),
    "That is all. Choose Play, and have fun!": "Siinä kaikki. Valitse Pelaa ja pidä hauskaa!",
}
