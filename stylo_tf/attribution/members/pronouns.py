"""Personal pronouns. Which of them a text uses says who narrates and whom it is about, more than who wrote it."""

_ENGLISH = """
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
they them their theirs themselves
"""

_RUSSIAN = """
я меня мне мной мною ты тебя тебе тобой тобою он его него ему нему им ним нем она ее нее ей ней ею нею мы нас нам нами
вы вас вам вами они их них ими ними мой моя мое мои моего моей моему моим моем мою моих моими моею твой твоя твое твои
твоего твоей твоему твоим твоем твою твоих твоими твоею наш наша наше наши нашего нашей нашему нашим нашем нашу наших
нашими ваш ваша ваше ваши вашего вашей вашему вашим вашем вашу ваших вашими
"""

PRONOUNS = {"en": tuple(_ENGLISH.split()), "ru": tuple(_RUSSIAN.split()), "other": ()}
