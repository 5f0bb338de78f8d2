//! Wordings of questions about effects, and of others. All are model-written.

use super::*;

/// Question = hypothesis | intervention | comparator | outcome | population | time.
const EFFECTS: &str = "
What happens to blood pressure with kelp compared to placebo? = ? | kelp | placebo | blood pressure
what happened to pain scores in the yoga group versus the control group = ? | yoga group | control group | pain scores
What happens to weight when patients take zorvatin instead of placebo? = ? | zorvatin | placebo | weight
Did the kelp group have more or less nausea than the placebo group? = ? | kelp group | placebo group | nausea
Did patients given zorvatin have higher or lower mortality than those given placebo? = ? | zorvatin | placebo | mortality
Did walkers lose more or less weight than controls? = ? | walkers | controls | lose weight
kelp vs placebo: blood pressure? = ? | kelp | placebo | blood pressure
Kelp vs. placebo - effect on sleep? = ? | Kelp | placebo | sleep
length of stay: early feeding versus fasting = ? | early feeding | fasting | length of stay
zorvatin vs placebo for knee pain = ? | zorvatin | placebo | knee pain
mortality with zorvatin vs placebo? = ? | zorvatin | placebo | mortality
How did pain differ between yoga and usual care? = ? | yoga | usual care | pain
How did blood loss compare between the laser group and the scalpel group? = ? | laser group | scalpel group | blood loss
How does yoga compare with usual care for back pain? = ? | yoga | usual care | back pain
How does yoga compare to walking in terms of time in hospital? = ? | yoga | walking | time in hospital
How do yoga and walking compare on sleep quality? = ? | yoga | walking | sleep quality
How did fatigue with yoga compare with that with walking? = ? | yoga | walking | fatigue
How does kelp 400 mg/day affect triglycerides compared with placebo? = ? | kelp 400 mg/day | placebo | triglycerides
How did weight change with kelp relative to placebo? = ? | kelp | placebo | weight
How does mulch affect bean yield? = ? | mulch | | bean yield
Compared with placebo, how did kelp change heart rate? = ? | kelp | placebo | heart rate
Relative to usual care, what did coaching do to readmissions? = ? | coaching | usual care | readmissions
What is the effect of kelp versus placebo on time spent on the ward? = ? | kelp | placebo | time spent on the ward
What was the impact of coaching on falls, compared to usual care? = ? | coaching | usual care | falls
What effect does kelp have on sleep compared with placebo? = ? | kelp | placebo | sleep
What is the effect on sleep of kelp versus placebo? = ? | kelp | placebo | sleep
effect of flower strips on fruit set in orchards = ? | flower strips | | fruit set | orchards
Is pain higher, lower, or the same with yoga than with rest? = ? | yoga | rest | pain
Was nausea more or less common in the kelp arm than in the placebo arm? = ? | kelp arm | placebo arm | nausea
Is acuity at 6 to 12 months better, worse or unchanged when comparing surgery to observation? = ? | surgery | observation | acuity | | at 6 to 12 months
Is relapse higher or lower when comparing 6 to 9 doses to one dose in children with fits? = ? | 6 to 9 doses | one dose | relapse | children with fits
Was pain in the yoga group higher or lower than in the rest group? = ? | yoga group | rest group | pain
Does kelp increase or decrease heart rate compared with placebo? = ? | kelp | placebo | heart rate
Does kelp raise, lower or not change glucose relative to placebo? = ? | kelp | placebo | glucose
Did glucose go up or down with kelp versus placebo? = ? | kelp | placebo | glucose
Was there more or less bleeding with zorvatin than with placebo? = ? | zorvatin | placebo | bleeding
Pain with yoga compared with rest: higher, lower or no different? = ? | yoga | rest | Pain
In this trial, was the stay longer or shorter after keyhole repair than after open repair? = ? | keyhole repair | open repair | stay
Does zorvatin, compared with placebo, lead to more or fewer strokes? = ? | zorvatin | placebo | strokes
Were patients on zorvatin more or less likely to bleed than those on placebo? = ? | zorvatin | placebo | bleed
Is the dose (high vs low) of kelp linked to higher or lower weight? = ? | dose (high vs low) of kelp | | weight
In patients given zorvatin rather than placebo, what happened to bleeding? = ? | zorvatin | placebo | bleeding
With respect to pain, how does yoga compare to rest? = ? | yoga | rest | pain
Which group had more nausea, kelp or placebo? = ? | kelp | placebo | nausea
Which arm reported lower pain scores: yoga or rest? = ? | yoga | rest | pain scores
What was the difference in blood loss between the laser group and the scalpel group? = ? | laser group | scalpel group | blood loss
Describe the difference in pain between yoga and rest. = ? | yoga | rest | pain
Did yoga instead of rest change pain, and in which direction? = ? | yoga | rest | pain
Which way did pain move with yoga relative to rest? = ? | yoga | rest | pain
What did the trial find for pain with yoga versus rest? = ? | yoga | rest | pain
Comparing yoga with rest, is pain higher or lower? = ? | yoga | rest | pain
Does yoga make pain go up or down compared with rest? = ? | yoga | rest | pain
Does noise make sleep worse? = Harms | noise | | sleep
Does vitamin A prevent lower respiratory infections in children? = Lowers | vitamin A | | lower respiratory infections | children
Does vitamin A increase lower respiratory infections in children? = Raises | vitamin A | | lower respiratory infections | children
does zorvatin work for cluster headaches = Benefits | zorvatin | | cluster headaches
Does zorvatin work? = Benefits | zorvatin
Does yoga work better than rest for back pain? = Benefits | yoga | rest | back pain
Does yoga work as well as drugs for back pain? = NoWorse | yoga | drugs | back pain
Does kelp protect against gout in men over 60? = Lowers | kelp | | gout | men over 60
Can exercise help prevent falls? = Lowers | exercise | | falls
Does exercise really help with fatigue? = Benefits | exercise | | fatigue
Does exercise help people with gout? = Benefits | exercise | | | people with gout
Does a lower dose reduce nausea? = Lowers | lower dose | | nausea
Does weight change affect sleep? = Affects | weight change | | sleep
Does salt reduction lower blood pressure? = Lowers | salt reduction | | blood pressure
Do statins cause cataracts? = Raises | statins | | cataracts
Does zorvatin cause fewer rashes than aspirin? = Lowers | zorvatin | aspirin | rashes
Does kelp have any effect on sleep? = Affects | kelp | | sleep
Does pair programming improve code quality? = Benefits | pair programming | | code quality
Does noise worsen sleep? = Harms | noise | | sleep
Does yoga reduce pain compared with rest in sciatica? = Lowers | yoga | rest | pain | sciatica
Does yoga reduce pain more than rest at 6 weeks? = Lowers | yoga | rest | pain | | at 6 weeks
do wax baths for stiff hands give better results at 2 yrs than splints? = Benefits | wax baths | splints | | stiff hands | at 2 yrs
Does zorvatin outperform aspirin for migraine? = Benefits | zorvatin | aspirin | migraine
Does pain fall after surgery? = Lowers | surgery | | pain
Is straw better than bark for beans? = Benefits | straw | bark | beans
Are gels more effective than creams at preventing scars? = Lowers | gels | creams | scars
Is yoga superior to rest in adults with sciatica? = Benefits | yoga | rest | | adults with sciatica
Is kelp effective in treating gout? = Benefits | kelp | | gout
Is coffee bad for sleep? = Harms | coffee | | sleep
Is a gel as effective as a tablet for pain? = NoWorse | gel | tablet | pain
Is coffee linked to cancer? = Affects | coffee | | cancer
Is coffee associated with a lower risk of gout? = Lowers | coffee | | risk of gout
Is there an association between noise and stroke? = Affects | noise | | stroke
Is there a difference in pain between gels and creams? = Affects | gels | creams | pain
Is snoring a risk factor for stroke? = Raises | snoring | | stroke
Is zorvatin safe in pregnancy? = NoWorse | zorvatin | | adverse events | pregnancy
Is zorvatin safer than aspirin? = Lowers | zorvatin | aspirin | adverse events
Is mortality lower with zorvatin than with placebo? = Lowers | zorvatin | placebo | mortality
Are falls reduced by exercise? = Lowers | exercise | | falls
In older adults, does exercise prevent falls? = Lowers | exercise | | falls | older adults
My patient is 70 and has gout. Does kelp improve pain? = Benefits | kelp | | pain | patient is 70 and has gout
A 58-year-old woman with heart failure asks about it: would kelp improve survival? = Benefits | kelp | | survival | woman with heart failure
Bean yield: does mulch increase it? = Raises | mulch | | Bean yield
tell me whether salt raises blood pressure = Raises | salt | | blood pressure
Salt raises blood pressure. = Raises | Salt | | blood pressure
Does zorvatin reduce immobility in rats? = Lowers | zorvatin | | immobility | rats
Pool the trials: does kelp lower blood pressure? = Lowers | kelp | | blood pressure
";

const OTHERS: &str = "
Why does salt raise blood pressure?
How does salt raise blood pressure?
How much does kelp lower blood pressure?
How many patients were in the kelp group?
Which drug works best for gout?
Which group had more albums, Alder or Birch?
What is the difference in height between the tower and the bridge?
Who was born first, Ada Holt or Jon Marn?
Is Norvik Ferries based in Tarnvik?
Does Norvik pay a dividend?
Did Norvik increase its fleet?
Did revenue increase or decrease in FY2031?
Is Norvik's margin higher or lower than Alder's?
How did fuel prices affect Norvik's revenue?
Does Norvik have more ships than Alder?
Norvik vs Alder: fleet size?
How do Norvik, Alder and Birch compare on price?
How did spending change over time?
Was the trial randomised?
Does it work?
Does remission occur in gout?
What are the side effects of zorvatin?
Does kelp reduce pain, and why?
Salt does not raise blood pressure.
salt and blood pressure
Compare green tea and coffee for sleep
";

#[test]
fn a_question_about_an_effect_is_taken_apart() {
    let mut wrong = Vec::new();
    for (question, expected) in EFFECTS.lines().filter_map(|line| line.split_once(" = ")) {
        let found = parse(question).map(|it| {
            let hypothesis = it.hypothesis.map_or("?".into(), |it| format!("{it:?}"));
            [hypothesis, it.intervention, it.comparator, it.outcome, it.population, it.time]
        });
        let mut slots = expected.split('|').map(str::trim);
        if found != Some(std::array::from_fn(|_| slots.next().unwrap_or_default().to_string())) {
            wrong.push(format!("{question} {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn other_questions_are_left_alone() {
    let taken = Vec::from_iter(OTHERS.lines().filter_map(|it| Some((it, parse(it)?))));
    assert!(taken.is_empty(), "{taken:#?}");
}

#[test]
fn only_a_request_pools() {
    assert!(asks_to_pool("Does kelp lower blood pressure? Pool the trials."));
    assert!(asks_to_pool("Meta-analyse the effect of kelp on sleep"));
    assert!(!asks_to_pool("Does pool therapy help back pain?"));
}
