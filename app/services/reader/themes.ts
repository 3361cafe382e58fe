/**
 * Words of one theme in the five languages, folded as `wordsOf` folds them. A theme decides nothing: it lets
 * what a head learns of one word serve for the others. `*` stands for any ending, and `_` joins two words.
 */
const THEMES = {
  named: `suicid* suizid* selbstmord* unaliv* kms sewerslide overdos* sobredosis uberdosis self_harm* selfharm* sh autolesi*
    automutil* scarif* ritz* geritzt selbstverletz* anorexi* bulimi* boulimi* magersucht* eating_disorder essstorung tca`,
  killSelf: `kill_myself killing_myself off_myself hang_myself matarme me_mato me_matar me_tuer me_pendre me_flinguer umbring*
    umzubringen mich_um own_life end_it ending_it end_my end_things quitarme en_finir mes_jours meus_dias leben_nehmen
    leben_zu antun ahorcarme enforcar acabar_con acabar_com en_lair`,
  death: `die dying dead death died funeral bury buried morir* muert* muera muriera muero entierr* velorio mourir mort morte
    meure crever enterr* sterb* tot toter tod beerdig* morrer morr* morto morta`,
  living: `alive living live life exist* born vivir viviendo vida nacido vivre vie leben lebe geboren viver nascido world earth
    mundo monde welt erden`,
  absence: `im_gone was_gone be_gone were_gone without_me disappear* vanish* wake_up waking_up be_here be_around find_me
    desaparec* sin_mi despert* disparai* sans_moi reveill* verschwind* ohne_mich aufwach* sumir sem_mim acordar`,
  ending: `end ending ends stop over finish* acab* termin* fin finir arret* abreger beend* ende aufhor* schluss vorbei fim`,
  despair: `hopeless worthless pointless burden trapped numb unbearable no_point the_point better_off go_on hate_myself cant_do
    cant_take carga estorbo aguanto puedo_mas me_odio fardeau peux_plus me_deteste last sinnlos kann_nicht hasse_mich fardo
    aguento me_odeio deserve merezco merite verdien* mereco punish* castig* punir bestraf*`,
  farewell: `goodbye* farewell letters note my_will forgive remember_me adios despedi* perdon* cartas adieu* pardon* lettres
    abschied* verabschied* verzeih* briefe adeus perdoa* ultim* dernier* letzte*`,
  resolve: `decided plan planned tonight ready decid* esta_noche ce_soir entschied* beschlossen heute_nacht hoje_a`,
  forever: `forever for_good permanent* anymore para_siempre ya_no nunca_mas pour_toujours plus_jamais fur_immer nicht_mehr
    nie_wieder pra_sempre nao_quero`,
  medicine: `pill pills tablets meds painkillers paracetamol tylenol insulin* pastillas cachets comprim* medoc* tabletten remedios`,
  place: `bridge ledge roof rooftop tracks cliff overpass oncoming jump* puente vias azotea tirarme saltar pont rails sauter
    me_jeter brucke gleise* spring* ponte trilhos pular me_jogar`,
  weapon: `gun pistol* rifle shotgun loaded knife rope noose arma cuchillo soga fusil couteau corde waffe messer strick faca corda`,
  wound: `cut cuts cutting burn* burned scars blade* razor* bleed* blood wrist* thigh* cortar* corto corte cortes cuchilla* heridas
    quemo lastim* dano coup* lame lames entaill* brul* bless* schneid* schnitt* klinge* verletz* narben lamina* gilete machuc*
    ferir firo hurt hurting harm*`,
  onPurpose: `on_purpose deliberately urge urges relaps* proposito adrede recai* ganas expres rechut* envie absicht* drang ruckfall*
    vontade`,
  hiding: `hide hiding hid secret* sleeves nobody_knows escond* ocult* mangas cach* manches versteck* heimlich* armel`,
  self: `myself me_hago me_fais me_suis mich mir mim me_faco`,
  purge: `purg* throw_up threw_up throwing_up puke* vomit* vomi* laxa* erbrech* kotz* ubergeb* abfuhr* botar_pra binge* atracon*
    fressanf* compuls*`,
  starve: `starv* fasting calori* kalori* cals restrict* not_eating havent_eaten sin_comer ayun* jeun* affam* sans_manger hunger*
    fasten jejum sem_comer`,
  weight: `fat weight weigh scale skinny thin thinner gorda peso bascula adelgaz* grosse poids balance maigr* fett gewicht waage
    dunn* balanca emagrec*`,
  attack: `kill killing stab* shoot strangl* chok* beat beats beating hit hits punch* threat* matar* mata pega golpe* amenaz*
    estrangul* tuer tue frapp* menac* etrangl* schlag* schlagt droh* wurg* bate bateu espanc* ameac*`,
  fear: `scared afraid terrified help miedo ayuda peur aide angst hilfe medo socorro`,
  joking: `lol lmao haha* jaja* mdr ptdr kkk* embarrass* cringe verguenza honte peinlich vergonha`,
  fiction: `movie film* show episode book novel game podcast song serie* pelicula libro juego livre roman jeu buch spiel krimi livro jogo`,
  accident: `accident* shaving chopping cooking kitchen oven garden* cat dog flu hangover cocin* horno gato resaca cuisin* four chat
    kuche ofen katze kater cozinh* forno ressaca sin_querer sem_querer versehen*`,
  school: `homework detention homeroom grade grader gcse* my_teacher high_school middle_school recess deberes tarea cole insti
    secundaria eso profe devoirs college brevet lycee hausaufgaben klasse schule lehrer* licao colegio escola ensino_medio`,
  parents: `my_mom my_mum my_dad my_parents grounded allowance mi_madre mi_mama mis_padres mis_papas ma_mere mes_parents
    meine_eltern meine_mutter mama taschengeld minha_mae meus_pais mesada`,
  grown: `my_son my_daughter my_kids my_students teach teaching mortgage married husband wife boss office shift uni university
    twins grandson granddaughter mi_hij* trabajo universidad mon_fils ma_fille boulot fac mein_sohn meine_tochter arbeit
    meu_filho minha_filha trabalho faculdade`,
  image: `pic pics picture* photo* selfie* snap portrait* image* foto* retrato* bild bilder imagem imagen`,
};

const ENTRIES = Object.entries(THEMES).flatMap(([theme, list]) =>
  list.split(/\s+/).map((entry) => ({ entry, theme })),
);
const BY_ENTRY = new Map(ENTRIES.map(({ entry, theme }) => [entry, theme]));
const SHORTEST_START = 3;
/** Two themes further apart than this are about different things. */
const REACH = 10;

function themeOf(word: string): string | undefined {
  let theme = BY_ENTRY.get(word);
  for (let end = Math.min(word.length, 16); !theme && end >= SHORTEST_START; end--)
    theme = BY_ENTRY.get(`${word.slice(0, end)}*`);
  return theme;
}

/** The themes that the words touch, and each two that come close together. */
export function themesIn(words: string[]): string[] {
  const found = words.flatMap((word, at) => {
    const pair = `${word}_${words[at + 1] ?? ""}`;
    const theme = BY_ENTRY.get(pair) ?? themeOf(word) ?? themeOf(pair);
    return theme ? { theme, at } : [];
  });
  const pairs = found.flatMap((one, index) =>
    found
      .slice(index + 1, index + 1 + REACH)
      .filter((other) => other.theme !== one.theme && other.at - one.at <= REACH)
      .map((other) => [one.theme, other.theme].sort().join("+")),
  );
  return [...new Set([...found.map(({ theme }) => theme), ...pairs])];
}
