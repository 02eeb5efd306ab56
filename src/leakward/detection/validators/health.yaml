# Lower-case words without apostrophes or digits. The words of one term are joined by `_`.

# Illnesses whoever has them. Those that an ending gives away are left out.
conditions: >-
  acne adhd afib aids als alzheimers anaemia anemia aneurysm angina anorexia anxiety apnea apnoea arrhythmia asthma
  autism bipolar bulimia cad cancer cataract celiac chickenpox chikungunya chlamydia cholera ckd coeliac concussion
  copd coronavirus covid crohns dementia dengue depression diabetes diarrhea diarrhoea dyslexia eczema emphysema epilepsy
  fibrillation fibroid flu gallstone gerd glaucoma goiter goitre gonorrhea gonorrhoea gout haemorrhoid hemorrhoid hernia
  herpes hiv hpv htn hypertension hypotension ibs infarction infertility influenza insomnia jaundice leprosy lupus malaria
  measles migraine miscarriage mpox mumps myopia narcolepsy obesity ocd palsy parkinsons pcod pcos pneumonia polio
  prediabetes preeclampsia psoriasis ptsd rosacea rubella scabies schizophrenia sciatica seizure sepsis shingles strep
  syphilis tetanus tinnitus tuberculosis tumor tumour typhoid ulcer uti vertigo vitiligo alcoholism embolism dystrophy
  high_blood_pressure low_blood_pressure high_cholesterol acid_reflux hay_fever panic_attack panic_attacks strep_throat
  eating_disorder panic_disorder personality_disorder stress_disorder depressive_disorder spectrum_disorder use_disorder
  compulsive_disorder hyperactivity_disorder deficit_disorder down_syndrome downs_syndrome fatigue_syndrome
  tunnel_syndrome lyme_disease graves_disease cell_disease hearing_loss substance_abuse drug_abuse alcohol_abuse
  drug_addiction opioid_addiction alcohol_dependence iron_deficiency lactose_intolerance hepatitis_a hepatitis_b
  hepatitis_c diabetes_mellitus diabetes_type
condition_endings: >-
  itis emia aemia osis iasis opathy algia plegia penia carcinoma sarcoma lymphoma melanoma myeloma blastoma glioma
  adenoma thelioma thyroidism philia cardia
# An ailment is an illness when it is of a part of the body: heart failure, but not disk failure.
ailments: >-
  disease disorder syndrome failure attack attacks infection infections pain stone stones injury fracture condition
  problems deficiency damage surgery transplant allergy murmur clot clots
body: >-
  abdominal ankle artery autoimmune back bladder blood bone bowel brain breast cardiac cardiovascular cervical chest colon
  coronary ear eye gastric genetic heart hip joint kidney knee liver lung lungs mental metabolic muscle neck nerve
  neurological ovarian ovary pancreatic pelvic prostate psychiatric pulmonary renal respiratory shoulder sinus skin
  spinal spine stomach throat thyroid tract urinary vascular vitamin wrist peanut nut
# Illnesses in a sentence about suffering or treatment, and figures of speech elsewhere.
complaints: >-
  allergies breathlessness constipation cough cramps dizziness fever headache headaches heartburn nausea palpitations
  rash stroke strokes tb tremor tremors vomiting
# More words that speak for a patient where a value also has technical ones.
clinical: >-
  ache aches acute benign bleeding breath breathing chronic congenital disease disorder dizzy doctor fatigue fracture
  herniated infection inflammation injury itching malignant numbness pain pregnancy slipped bulging degenerative sleep
  sore swelling swollen syndrome tablet tablets therapy thrive vision memory_loss memory_problems memory_impairment
  lymph lumbar refractive metabolism sickle viral epstein zika nile syncytial wine cluster_headache

# Those that an ending gives away are left out.
drugs: >-
  abilify acetaminophen adderall advil albuterol allopurinol ambien amiodarone antibiotics antidepressants
  antihistamines antipsychotics antiretrovirals aspirin ativan baclofen biktarvy buprenorphine bupropion buspirone
  carbamazepine carvedilol celecoxib chemo chemotherapy cialis clopidogrel clozapine codeine concerta coumadin crestor crocin
  cymbalta dialysis diclofenac digoxin diltiazem dolo donepezil eliquis epinephrine estradiol ezetimibe fentanyl
  finasteride furosemide gabapentin glimepiride glipizide gliclazide haloperidol heparin humira hydroxychloroquine
  insulin isotretinoin ivermectin jardiance keppra klonopin lamotrigine lantus lasix levetiracetam levodopa lexapro
  lipitor lyrica meloxicam methadone methotrexate methylphenidate mirtazapine montelukast morphine mounjaro naloxone
  naltrexone naproxen nitrofurantoin nitroglycerin omeprazole ozempic paracetamol percocet phenytoin plavix prednisone
  pregabalin prozac ritalin salbutamol seroquel sertraline spironolactone statins suboxone synthroid tacrolimus
  tamoxifen tamsulosin testosterone thyroxine topiramate tramadol trazodone truvada tylenol valium valproate venlafaxine
  ventolin verapamil viagra vicodin vyvanse warfarin wegovy wellbutrin xanax xarelto zoloft zolpidem
drug_endings: >-
  olol statin pril sartan dipine prazole piprazole conazole idazole cillin mycin micin cycline floxacin oxetine opram
  triptyline azepam azolam apine peridone formin gliptin gliflozin glitazone glutide patide thiazide xaban gatran
  profen codone triptan setron tidine tadine tirizine afil umab ximab tinib ovir avir ivir olone asone isone sonide
  terol dronate thyroxine alexin triaxone
lookalikes: >-
  academia bohemia diagnosis prognosis osmosis symbiosis metamorphosis apotheosis hypnosis meiosis mitosis apoptosis
  nostalgia homeopathy naturopathy osteopathy allopathy cholesterol
not_drugs: a about an another around at between just least my of only over some the to under up caffeine sodium
allergens: >-
  bee cat cats dairy dog dogs dust egg eggs fish gluten lactose latex milk mold mould nut nuts peanut peanuts pollen
  seafood sesame shellfish soy sulfa wasp wheat

technical: >-
  alert api app application auth backend bandwidth battery boot broker browser buffer bug build cache certificate ci
  client cluster code commit compile compiler config configuration connection connectivity container corrupt corrupted
  cpu crash crashed crashes credential cron daemon database db deadlock dependency deploy deployment deprecated disk dns
  docker driver endpoint engine error exception exit failed failing file filesystem firewall firmware flaky gateway
  gpu gradient handshake hardware healthy heap host http import index install job json kernel kubernetes latency leak
  log login loop memory migration misconfiguration misconfigured missing module mutex network node null offline oom
  outage overfitting overflow package packet parser patch permission pipeline plugin pod pointer pool port process proxy
  query queue quota race reboot redis regression reinstall replica request response restart retry rollback router
  runtime schema script segfault server service socket software sql ssl stack stale storage syntax thread throttled
  throttling throughput timed timeout tls token traceback traffic unavailable underfitting unhealthy unreachable upgrade
  upstream url version worker
